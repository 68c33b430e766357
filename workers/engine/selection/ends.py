"""Sentences from one end of each document."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from summaries.core.summary import Summary
from workers.engine.corpus import Corpus, SourceSentence
from workers.engine.selection.budget import repeats, shorten_best, take_in_order
from workers.engine.task import Task


def take_from_end(task: Task, sentences: Sequence[SourceSentence]) -> Summary:
    """`sentences` run inwards from the end. The documents take turns, and the result is in reading order."""
    corpus, budget = task.corpus, task.options.words
    taken = take_in_order((original.copied() for original in _in_turns(corpus, sentences)), budget)
    taken.sort(key=lambda sentence: (sentence.sources[0].document, sentence.sources[0].start))
    return Summary(tuple(taken or [shorten_best(corpus, sentences, budget)]))


def _in_turns(corpus: Corpus, sentences: Sequence[SourceSentence]) -> Iterator[SourceSentence]:
    by_document: dict[int, dict[tuple[str, ...], SourceSentence]] = defaultdict(dict)
    for sentence in sentences:
        by_document[sentence.source.document].setdefault(sentence.terms, sentence)
    given: list[SourceSentence] = []
    for turn in zip_longest(*(distinct.values() for distinct in by_document.values())):
        for sentence in filter(None, turn):
            others = (other for other in given if other.source.document != sentence.source.document)
            if not repeats(corpus, sentence, others):
                given.append(sentence)
                yield sentence
