"""Beam search over a sentence's clauses, for shorter forms that keep most of its expected grams."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from summaries.core.words import count_words
from workers.engine.backends.interfaces import Beam
from workers.engine.text.readability import dangles
from workers.engine.text.terms import grams_of, terms_of
from workers.engine.writing.seq2seq.compression.clauses import Clauses, Kept, can_compress

_MOST_CLAUSES = 40  # the search costs the cube of this
_OVERHEAD = 10  # words added to the length, or a tiny fragment would have the best density


class _Form(NamedTuple):
    kept: Kept
    text: str
    words: int
    worth: float

    @property
    def density(self) -> float:
        return self.worth / (self.words + _OVERHEAD)


def compress(sentence: str, expected: Mapping[str, float], most_words: int, beams: int) -> list[Beam]:
    """The best form in each of `beams` bands of length, scored by the log of the share of worth it keeps.

    `expected` is how often a summary should hold each gram. Each step adds a clause and those that it needs.
    """
    if not can_compress(sentence) or len((clauses := Clauses(sentence)).said) > _MOST_CLAUSES:
        return []

    def form(kept: Kept) -> _Form:
        text = clauses.joined(kept)
        return _Form(kept, text, count_words(text), _worth(text, expected))

    found: list[_Form] = []
    seen: set[Kept] = set()
    beam: list[Kept] = [frozenset()]
    while beam:
        grown = dict.fromkeys(clauses.completed({*kept, place}) for kept in beam for place in clauses.said)
        fitting = [new for kept in grown if kept not in seen and (new := form(kept)).words <= most_words]
        seen.update(grown)
        found += fitting
        beam = [one.kept for one in sorted(fitting, key=lambda one: -one.density)[: 2 * beams]]

    longest = min(count_words(sentence), most_words)
    best: dict[int, _Form] = {}
    for one in sorted(found, key=lambda one: -one.density):
        # One that opens with 其中 or 该 needs the sentence before, which only a copy brings with it.
        if clauses.is_statement(one.kept) and not dangles(one.text):
            best.setdefault(min((one.words - 1) * beams // longest, beams - 1), one)
    whole = _worth(sentence, expected)
    return [Beam(one.text, math.log((one.worth + 1e-9) / (whole + 1e-9))) for one in best.values()]


def _worth(text: str, expected: Mapping[str, float]) -> float:
    return math.fsum(-math.expm1(-expected.get(gram, 0.0)) for gram in set(grams_of(terms_of(text))))
