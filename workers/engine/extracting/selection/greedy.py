"""Greedy selection, by score or from one end of each document."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest

import numpy as np
from numpy.typing import NDArray

from summaries.core.summary import Summary
from workers.engine.common.arrays import Floats
from workers.engine.extracting.selection.budget import ceiling, repeats, shorten_best, take_in_order
from workers.engine.preparing.corpus import Corpus, SourceSentence, words_in
from workers.engine.preparing.task import Task
from workers.engine.text.readability import readability

_FULL = 0.95  # of the budget: past this, only fragments would fit
_NEARLY_FULL = 0.85
_FEWEST_CONTENDERS = 5


def select(
    task: Task,
    scores: Floats,
    kept: NDArray[np.bool_] | None = None,
    redundancy: float = 0.0,
    vectors: Floats | None = None,
) -> Summary:
    """The best sentences that fit together and do not repeat each other, in reading order.

    `scores` has a value of 0 or more for each sentence. Those outside `kept` are used only if the summary
    would otherwise be too short. With `redundancy`, the choice is by maximal marginal relevance: a sentence
    loses that much of its greatest cosine with a chosen one, by `vectors` or else the task's own.
    """
    corpus, budget = task.corpus, task.options.words
    kept = np.ones(len(scores), dtype=bool) if kept is None else kept
    merit = scores * corpus.prior * [readability(sentence.text) for sentence in corpus.sentences]
    ranked = np.lexsort((-merit, ~kept))
    words = np.array([words_in(corpus.with_lead_ins(sentence)) for sentence in corpus.sentences])
    # If no top sentence fits, shorten the best one: that says more than a short but unimportant one.
    if words[ranked[: max(_FEWEST_CONTENDERS, len(ranked) // 10)]].min() > ceiling(budget):
        return Summary((shorten_best(corpus, [corpus.sentences[row] for row in ranked], budget),))

    rows = _shortlist(corpus, ranked[words[ranked] <= ceiling(budget)], budget)
    merit, words, kept = merit[rows], words[rows], kept[rows]
    if vectors is None:
        vectors = task.vectors if redundancy else np.zeros((len(scores), 1))
    vectors = vectors[rows]
    overlap = np.zeros(len(rows))
    untried = np.ones(len(rows), dtype=bool)
    chosen: list[SourceSentence] = []
    length = 0
    while length < _FULL * budget:
        allowed = untried & (length + words <= ceiling(budget))
        if chosen:
            allowed &= length + words - budget < budget - length
        if (allowed & kept).any() or length >= _NEARLY_FULL * budget:
            allowed &= kept
        if not allowed.any():
            break
        best = np.argmax(np.where(allowed, merit - redundancy * overlap, -np.inf))
        untried[best] = False
        if not repeats(corpus, sentence := corpus.sentences[rows[best]], chosen):
            chosen += [one for one in corpus.with_lead_ins(sentence) if one not in chosen]
            length = words_in(chosen)
            overlap = np.maximum(overlap, vectors @ vectors[best])
    return Summary(corpus.copies(chosen))


def _shortlist(corpus: Corpus, ranked: NDArray[np.int64], budget: int) -> list[int]:
    """The best sentences, without exact repeats. Their number grows with the budget, not with the input."""
    best: dict[tuple[str, ...], int] = {}
    for row in ranked.tolist():
        best.setdefault(corpus.sentences[row].terms, row)
    return list(best.values())[: 200 + budget]


def take_from_end(task: Task, sentences: Sequence[SourceSentence]) -> Summary:
    """Take `sentences` in the given order, the documents taking turns. The result is in reading order."""
    corpus, budget = task.corpus, task.options.words
    in_turns = _in_turns(corpus, sentences)
    offered = dict.fromkeys(
        one for sentence in islice(in_turns, ceiling(budget)) for one in corpus.with_lead_ins(sentence)
    )
    taken = islice(offered, len(take_in_order((original.copied() for original in offered), budget)))
    return Summary(corpus.copies(taken) or (shorten_best(corpus, sentences, budget),))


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
