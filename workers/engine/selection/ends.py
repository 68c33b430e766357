"""Sentences from one end of each document."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from summaries.core.summary import Summary
from workers.engine.corpus import Corpus, Unit
from workers.engine.selection.budget import repeats, shorten_best, take_in_order
from workers.engine.task import Task


def take_from_end(task: Task, units: Sequence[Unit]) -> Summary:
    """`units` run inwards from the end. The documents take turns, and the result is in reading order."""
    corpus, budget = task.corpus, task.options.words
    taken = take_in_order((unit.copied() for unit in _in_turns(corpus, units)), budget)
    taken.sort(key=lambda sentence: (sentence.sources[0].document, sentence.sources[0].start))
    return Summary(tuple(taken or [shorten_best(corpus, units, budget)]))


def _in_turns(corpus: Corpus, units: Sequence[Unit]) -> Iterator[Unit]:
    by_document: dict[int, dict[tuple[str, ...], Unit]] = defaultdict(dict)
    for unit in units:
        by_document[unit.source.document].setdefault(unit.terms, unit)
    given: list[Unit] = []
    for turn in zip_longest(*(distinct.values() for distinct in by_document.values())):
        for unit in filter(None, turn):
            others = (other for other in given if other.source.document != unit.source.document)
            if not repeats(corpus, unit, others):
                given.append(unit)
                yield unit
