"""How much wording two texts share, and which source sentences a written one came from."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from workers.engine.text.tagging import is_common_word
from workers.engine.text.terms import content_terms, pairs_of, terms_of

REPEATS_ABOVE = 0.6  # the overlap of content words at which two sentences say the same
_MOST_FOR_WORDING = 3
_MOST_SENTENCES = 6
_NAME = re.compile(r"\b[A-Z]\w+")
_PAIR_WEIGHT = 0.5


def overlap(shared: Any, first: Any, second: Any) -> Any:
    """The overlap coefficient: what two sets share, as a part of the smaller. Takes sizes or arrays."""
    return shared / np.maximum(np.minimum(first, second), 1)


def wording_of(terms: Sequence[str]) -> frozenset[str]:
    return content_terms(terms).union(pairs_of(terms))


def main_sentence(claim: str, evidence: Sequence[str]) -> str:
    """The sentence that gave the claim most of its wording."""
    wanted = wording_of(terms_of(claim))
    return max(evidence, key=lambda sentence: len(wanted & wording_of(terms_of(sentence))))


def names_in(text: str) -> frozenset[str]:
    """The terms of its capitalised words. The first word has a capital anyway, so it must also be rare."""
    names = [found[0] for found in _NAME.finditer(text) if found.start() or not is_common_word(found[0])]
    return content_terms(terms_of(" ".join(names)))


def find_sources(claims: Sequence[str], sentences: Sequence[Sequence[str]]) -> list[list[int]]:
    """For each claim, the few sentences (as terms) that hold most of its wording, the main one first."""
    wording = list(map(wording_of, sentences))
    counts = Counter(term for one in sentences for term in content_terms(one))
    # A term that fills the document says little about which sentence is meant.
    weights = {term: 0.5 + 1 / math.sqrt(count) for term, count in counts.items()}
    return [_cover(claim, wording, weights) for claim in claims]


def _cover(claim: str, wording: list[frozenset[str]], weights: dict[str, float]) -> list[int]:
    terms = terms_of(claim)
    open_terms, open_pairs = set(content_terms(terms)), set(pairs_of(terms))
    chosen: list[int] = []

    def explains(index: int) -> tuple[float, float]:
        found = math.fsum(weights[term] for term in open_terms & wording[index])
        if chosen and not found:
            return 0, 0
        # Ties go to the shortest sentence at first, then to the nearest before it: a likely antecedent.
        cost = abs(index + 0.5 - chosen[0]) if chosen else len(wording[index])
        found += _PAIR_WEIGHT * len(open_pairs & wording[index])
        return found, -cost

    while len(chosen) < _MOST_SENTENCES:
        if len(chosen) == _MOST_FOR_WORDING:
            # Add more sentences only for names and figures, so that the check does not report them missing.
            open_terms &= names_in(claim) | {term for term in terms if term.isdigit()}
        best = max(range(len(wording)), key=explains)
        if chosen and not explains(best)[0]:
            break
        chosen.append(best)
        open_terms -= wording[best]
        open_pairs -= wording[best]
    return chosen
