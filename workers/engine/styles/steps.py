"""What happens around a method for a style and for a focus."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace

from summaries.core.layout import lack_notes
from summaries.core.styles import Division
from summaries.core.summary import Summary
from workers.engine.extracting.selection.extraction import candidates_by_heading
from workers.engine.extracting.selection.headed import as_points
from workers.engine.preparing.corpus import words_in
from workers.engine.preparing.plan import Plan
from workers.engine.preparing.task import Task
from workers.engine.styles.plans import chapter_plan, heading_plan
from workers.engine.text.questions import is_question
from workers.engine.writing import tuning
from workers.engine.writing.answer import Answerer
from workers.engine.writing.writer import sole_writer

Summarize = Callable[[Task], Summary]

_FEWEST_WORDS = 25
UNRELATED_FOCUS = "Nothing on “{focus}” was found in the text, so this is a general summary."
_LITTLE = "The text has little or nothing on “{focus}”. The summary has what is nearest."
_UNANSWERED = "The text does not seem to answer “{focus}”. The summary has what is nearest."
_NOT_PADDED = "Little of the text bears on the question, so the summary is shorter than asked."


def styled(method: Summarize, task: Task) -> Summary:
    style = task.options.chosen_style()
    if not style.is_divided:
        summary = method(task)
        if not style.is_list:
            return summary
        sentences, extractive = map(as_points, (summary.sentences, summary.extractive))
        return replace(summary, sentences=sentences, extractive=extractive, is_list=True)
    plan = task.plan = plan_for(task)
    summary = method(task)
    filled = {one.aspect for one in summary.sentences}
    sought = {one.name: place for place, one in enumerate(plan.headings) if plan.seeks(place)}
    if summary.reading is None:  # otherwise the writer has said what it found nothing for
        candidates = candidates_by_heading(task, plan, task.corpus.prior)
        summary = replace(
            summary, not_found=tuple(name for name, place in sought.items() if not candidates[place])
        )
    absent = tuple(name for name in summary.not_found if name not in filled)
    return with_lacks(replace(summary, headings=tuple(sought), not_found=absent, is_list=style.is_list))


def plan_for(task: Task) -> Plan:
    """Of a style that is divided."""
    style = task.options.chosen_style()
    return chapter_plan(task) if style.division is Division.CHAPTERS else heading_plan(task, style.headings)


def with_lacks(summary: Summary) -> Summary:
    return replace(summary, notes=(*summary.notes, *lack_notes(summary)))


def focused(method: Summarize, writes: bool, task: Task) -> Summary:
    """Says when the text lacks what the focus asks for, and does not pad the answer to a question."""
    focus, asked = task.options.focus, task.options.words
    asking = copy(task)  # with notes of its own, since the answer is not shown
    asking.notes, asking.vectors = [], task.vectors
    answerer = Answerer(asking)
    found = answerer.found
    if found.is_unrelated or not is_question(focus):
        warning = UNRELATED_FOCUS if found.is_unrelated else "" if found.is_on_topic else _LITTLE
        task.notes += [warning.format(focus=focus)] * bool(warning)
        return method(task)
    answer = answerer.run() if writes and sole_writer(task) else None
    if not (answer.sentences if answer else found.seems_answered):
        task.notes.append(_UNANSWERED.format(focus=focus))
    least = found.relevance.max() - tuning.AS_RELEVANT
    words = max(
        words_in(one for one in task.corpus.distinct if found.relevance[one.index] >= least), _FEWEST_WORDS
    )
    if words < asked and not task.options.chosen_style().is_divided:
        task.options = replace(task.options, words=words)
        task.notes.append(_NOT_PADDED)
    return method(task)
