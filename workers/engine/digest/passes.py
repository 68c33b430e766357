"""Runs the method on the news alone and then on the rest, so that every method gives the news room."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace

from summaries.core.layout import lack_notes, notes_beside
from summaries.core.limits import MIN_SUMMARY_WORDS
from summaries.core.request import Progress
from summaries.core.summary import Reading, Summary, SummarySentence
from summaries.core.words import count_words
from workers.engine.digest.balance import Summarize, balanced
from workers.engine.digest.first_cut import cut_note, first_cut
from workers.engine.digest.news import Documents, News
from workers.engine.digest.reprints import Reprints
from workers.engine.preparing.corpus import words_in
from workers.engine.preparing.task import Task

_LEAST_SHARE, _MOST_SHARE = 0.5, 0.75  # of the budget that the news may take


def news_and_rest(task: Task, method: Summarize, reprints: Reprints, news: News, own: Documents) -> Summary:
    def run(part: Task, documents: Documents) -> Summary:
        offered = first_cut(task.corpus, documents, part.options)
        part.notes += cut_note(documents, offered)
        return balanced(part, method, reprints, offered)

    budget, focus, known = task.options.words, task.options.focus, news.known(own)
    room = round(budget * min(max(1 - _words(known) / _words(own), _LEAST_SHARE), _MOST_SHARE))
    if not (fresh := news.worth_room(own, room)):
        return run(task, own)
    room = min(budget, words_in(fresh), max(room, fresh[0].words, budget - _words(known)))
    part = copy(task)  # which keeps its vectors
    part.options, part.notes = replace(task.options, words=max(room, MIN_SUMMARY_WORDS), focus=""), []
    chosen = frozenset(fresh)
    first = run(part, [[one for one in sentences if one in chosen] for sentences in own])
    sides = (first.sentences, first.extractive)
    taken = {task.corpus.sentence_at(source) for side in sides for one in side for source in one.sources}
    # With a focus, the answer may be in an added sentence that did not seem to bear on it.
    known = [[one for one in sentences if one not in taken] for sentences in (own if focus else known)]
    left = budget - max(sum(count_words(one.text) for one in side) for side in sides)
    if left < MIN_SUMMARY_WORDS or not any(known):
        return first

    def report(progress: Progress) -> None:
        extractive = progress.extractive and (*(first.extractive or first.sentences), *progress.extractive)
        checked = progress.checked and (*first.sentences, *progress.checked)
        task.report(replace(progress, extractive=extractive, checked=checked))

    part.options, part.notes, part.report = replace(task.options, words=left), task.notes, report
    return _joined(first, run(part, known))


def _joined(first: Summary, rest: Summary) -> Summary:
    """It has the trace of the rest. A heading that only the news has something for is not called empty."""
    only_news = set(rest.not_found) - set(first.not_found)
    extractive = [part.extractive or part.sentences for part in (first, rest)]
    joined = replace(
        rest,
        sentences=_side(first.sentences, rest.sentences),
        extractive=_side(*extractive) if first.extractive or rest.extractive else (),
        headings=tuple(name for name in rest.headings if name not in only_news),
        not_found=tuple(name for name in rest.not_found if name not in only_news),
        reading=_read_by_both(first.reading, rest.reading),
        key_points=(*first.key_points, *rest.key_points),
    )
    notes = dict.fromkeys([*notes_beside(first), *notes_beside(rest)])
    return replace(joined, notes=(*notes, *lack_notes(joined)))


def _read_by_both(first: Reading | None, rest: Reading | None) -> Reading | None:
    if first and rest:
        return Reading(first.read + rest.read, first.total + rest.total, rest.limit)
    return first or rest


def _side(first: Sequence[SummarySentence], rest: Sequence[SummarySentence]) -> tuple[SummarySentence, ...]:
    """The rest does not repeat an antecedent, and does not fill its room with a part of a sentence."""
    told = {one.text for one in first}
    return (*first, *(one for one in rest if one.text not in told and not (first and one.shortened)))


def _words(documents: Documents) -> int:
    return sum(map(words_in, documents))
