"""Checked notes on the parts of a text that its summary says least about."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from summaries.core.summary import Summary, SummarySentence, join_sentences
from workers.engine.extracting.scoring.salience import SalienceModel
from workers.engine.preparing.corpus import words_in
from workers.engine.preparing.task import Task
from workers.engine.text.readability import dangles
from workers.engine.writing import tuning
from workers.engine.writing.choosing import repeats
from workers.engine.writing.reading import Reader, in_parts, take_notes
from workers.engine.writing.writer import Writer, sole_writer


def further_points(task: Task, said: Sequence[SummarySentence]) -> Summary:
    """The best first. Each can be added alone."""
    if not (model := sole_writer(task)):
        return Summary(())
    writer = Writer(task, model)
    points = unsaid_points(writer, said, tuning.MORE_POINTS_PASSAGES)
    return Summary(tuple(points), notes=writer.gate.notes(points), is_list=True)


def unsaid_points(writer: Writer, said: Sequence[SummarySentence], count: int) -> list[SummarySentence]:
    """From that many passages."""
    task, reader = writer.task, Reader(writer)
    unsaid = SalienceModel(task).salience(join_sentences(said))
    unsaid[[one.index for one in task.corpus.cited_by_any(said)]] = 0
    parts = in_parts(reader.sentences, math.ceil(words_in(reader.sentences) / tuning.PASSAGE))
    parts.sort(key=lambda part: -unsaid[[one.index for one in part]].sum())
    passages = [reader.best_of(part, math.inf) for part in parts[:count]]
    notes = take_notes(writer, passages, 2 * tuning.SENTENCE, "Finding more points")
    points: list[SummarySentence] = []
    for note in (one for turn in zip_longest(*notes) for one in turn if one):
        if not (note.doubtful or dangles(note.text) or repeats(note, [*said, *points])):
            points.append(replace(note, starts_paragraph=True))
    return points
