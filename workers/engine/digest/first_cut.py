"""Cuts long documents down, with no model, before a method weighs their sentences."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import median

from summaries.core.request import Options
from workers.engine.corpus import Corpus, Unit
from workers.engine.text.terms import content_terms, terms_of

MOST_WORDS = 40_000  # embedding them takes about 15 s on two cores
_WORDS_A_SUMMARY_WORD = 40
_LONG_FROM = 3_000  # words
_TIMES_TYPICAL = 3


def first_cut(corpus: Corpus, documents: Sequence[list[Unit]], options: Options) -> list[list[Unit]]:
    """Each document's sentences, or its most promising ones if it has more than its allowance."""
    sizes = [sum(unit.words for unit in units) for units in documents]
    allowance = _level(sizes, max(MOST_WORDS, _WORDS_A_SUMMARY_WORD * options.words))
    # A focus may be answered anywhere in the long file, and in other words than its own.
    if not options.focus:
        allowance = min(allowance, max(_LONG_FROM, 4 * options.words, _TIMES_TYPICAL * typical(sizes)))
    if max(sizes) <= allowance:
        return list(documents)
    held = [
        Counter(t for unit in units for t in set(corpus.content_words[unit.index])) for units in documents
    ]
    spread = Counter(term for counts in held for term in counts)
    focus = content_terms(terms_of(options.focus))

    def promise(unit: Unit) -> float:
        terms, own = sorted(set(corpus.content_words[unit.index])), held[unit.source.document]
        shared = sum(math.log(spread[term]) + math.log(own[term]) / 4 for term in terms) / (len(terms) + 4)
        on_focus = len(focus.intersection(unit.terms)) / (len(focus) or 1)
        return (
            (shared + 0.1) * (1 + 2 / (1 + unit.place)) * corpus.freshness[unit.index] * (1 + 20 * on_focus)
        )

    return [
        units if size <= allowance else _best(sorted(units, key=promise, reverse=True), allowance)
        for units, size in zip(documents, sizes, strict=True)
    ]


def typical(sizes: Sequence[int]) -> float:
    """The median length, leaving out the longest document."""
    return median(sorted(filter(None, sizes))[:-1] or [max(sizes)])


def _level(sizes: Sequence[int], total: int) -> float:
    """The highest allowance under which all the documents together keep to the total."""
    for shorter, size in enumerate(sorted(sizes)):
        if size > (share := total / (len(sizes) - shorter)):
            return share
        total -= size
    return math.inf


def _best(ranked: Sequence[Unit], allowance: float) -> list[Unit]:
    kept: list[Unit] = []
    for unit in ranked:
        if not kept or unit.words <= allowance:
            kept.append(unit)
            allowance -= unit.words
    return sorted(kept, key=lambda unit: unit.index)
