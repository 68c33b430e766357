"""Round one: what the writer is asked for a summary, by its style."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from summaries.core.request import Progress
from summaries.core.styles import StyleHeading
from workers.engine.common.arrays import Floats
from workers.engine.preparing.corpus import SourceSentence
from workers.engine.writing import prompts, tuning
from workers.engine.writing.choosing import repeats
from workers.engine.writing.reading import Reader, in_parts, what_to_cover, wishes
from workers.engine.writing.writer import CheckedReply, Material, Request, Writer


def write_draft(writer: Writer, reader: Reader, salience: Floats) -> CheckedReply:
    """A chapter, or a part of a long summary, is drafted from its own sentences."""
    options, headings = writer.task.options, writer.task.options.chosen_style().headings
    parts = _parts(writer, reader)
    words = options.words // len(parts)
    if headings:
        words = min(words, writer.stamina.draft)
    materials = [reader.material(reader.within_limit(own, salience), words) for _, own in parts]
    if headings:
        return _under_headings(writer, materials[0], headings, words)
    instruction = _prose(writer, words, is_whole=len(parts) == 1) + wishes(writer)
    requests = [Request(material, instruction) for material in materials]
    drafts = writer.write(requests, words, Progress("Writing", 1), tuning.BEAMS, is_shown=True)
    whole = CheckedReply()
    for (chapter, _), draft in zip(parts, drafts, strict=True):
        whole.sentences += (replace(one, aspect=chapter) for one in draft.sentences)
    return whole


def _under_headings(
    writer: Writer, material: Material, headings: Sequence[StyleHeading], words: int
) -> CheckedReply:
    """A small model often uses up its room before the last headings, and is then asked for those alone."""
    draft = _write_headed(writer, material, headings, words, is_shown=True)
    reached = {*draft.declined, *(one.aspect for one in draft.sentences)} - {""}
    skipped = [one for one in headings if one.looks_for and one.name not in reached]
    if reached and skipped:
        rest = _write_headed(writer, material, skipped, words * len(skipped) // len(headings))
        # Pressed for a heading, it may invent something. So only what is sure counts, and is not repaired.
        sure = [one for one in rest.usable if one.aspect and not one.doubtful]
        draft.sentences += (one for one in sure if not repeats(one, draft.usable))
        draft.declined += {*rest.declined, *(one.aspect for one in rest.sentences)}
    return draft


def _write_headed(
    writer: Writer, material: Material, headings: Sequence[StyleHeading], words: int, is_shown: bool = False
) -> CheckedReply:
    form = "\n".join(
        prompts.FORM.format(name=one.name, looks_for=one.asks or one.looks_for or prompts.ANYTHING_ELSE)
        for one in headings
    )
    told = round(words / tuning.units_a_word(writer.language))
    points = max(round(told / tuning.SENTENCE), len(headings))
    instruction = prompts.fill(prompts.HEADED, form=form, points=points, words=told) + wishes(writer)
    names = [one.name for one in headings]
    # The headings and list marks count towards a reply's length.
    length = words + sum(len(name.split()) + 3 for name in names)
    request, progress = Request(material, instruction), Progress("Writing", 1)
    return writer.write([request], length, progress, tuning.BEAMS, headings=names, is_shown=is_shown)[0]


def _parts(writer: Writer, reader: Reader) -> list[tuple[str, list[SourceSentence]]]:
    """Each with its chapter's name, if the summary is an outline."""
    task, plan = writer.task, writer.task.plan
    if plan is None:
        count = math.ceil(task.options.words / writer.stamina.draft)
        return [("", part) for part in in_parts(reader.sentences, count)]
    if task.options.chosen_style().headings:
        return [("", reader.sentences)]
    places = np.argmax(plan.fits, axis=1)
    chapters = [
        (heading.name, [one for one in reader.sentences if places[one.index] == place])
        for place, heading in enumerate(plan.headings)
    ]
    chapters = [chapter for chapter in chapters if chapter[1]]
    # No more of them than the budget has a short sentence for, evenly spread.
    most = max(2, 2 * task.options.words // tuning.SENTENCE)
    return (
        [chapters[place] for place in np.unique(np.linspace(0, len(chapters) - 1, most, dtype=int))]
        if chapters
        else [("", reader.sentences)]
    )


def _prose(writer: Writer, words: int, is_whole: bool) -> str:
    words = round(words / tuning.units_a_word(writer.language))
    if words < tuning.SENTENCE and writer.language == "zh":  # it writes no sentence that short
        return prompts.HEADLINE.format(words=words)
    count = prompts.counted(round(words / tuning.SENTENCE), "short sentence")
    cover = what_to_cover(writer) if is_whole else prompts.COVER_ANY
    return prompts.PROSE.format(count=count, words=words, cover=cover)
