"""Finds the evidence for a claim that cites none."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from workers.engine.text.terms import content_terms, pairs_of, terms_of

_MOST_FOR_WORDING = 3
_MOST_SENTENCES = 6
_NAME_OR_FIGURE = re.compile(r"(?<=\W)[A-Z]\w+|\d+")
_PAIR_WEIGHT = 0.5


def find_evidence(claims: Sequence[str], sentences: Sequence[str]) -> list[tuple[str, ...]]:
    """For each claim, the few sentences that hold most of its wording, in source order."""
    terms = [terms_of(sentence) for sentence in sentences]
    wording = [content_terms(one).union(pairs_of(one)) for one in terms]
    counts = Counter(term for one in terms for term in content_terms(one))
    # A term that fills the document says little about which sentence is meant.
    weights = {term: 0.5 + 1 / math.sqrt(count) for term, count in counts.items()}
    return [tuple(sentences[i] for i in _cover(claim, wording, weights)) for claim in claims]


def main_sentence(claim: str, evidence: Sequence[str]) -> str:
    """The sentence that gave the claim most of its wording."""
    wanted = _wording(claim)
    return max(evidence, key=lambda sentence: len(wanted & _wording(sentence)))


def _wording(text: str) -> frozenset[str]:
    terms = terms_of(text)
    return content_terms(terms).union(pairs_of(terms))


def _cover(claim: str, wording: list[frozenset[str]], weights: dict[str, float]) -> list[int]:
    terms = terms_of(claim)
    open_terms, open_pairs = set(content_terms(terms)), set(pairs_of(terms))
    chosen: list[int] = []

    def explains(index: int) -> tuple[float, float]:
        found = math.fsum(weights[term] for term in open_terms & wording[index])
        if chosen and not found:
            return 0, 0
        # On a tie: the tightest first sentence, then the nearest before it, where a name came from.
        cost = abs(index + 0.5 - chosen[0]) if chosen else len(wording[index])
        return found + _PAIR_WEIGHT * len(open_pairs & wording[index]), -cost

    while len(chosen) < _MOST_SENTENCES:
        if len(chosen) == _MOST_FOR_WORDING:
            # Past here, only so that no name or figure that the document has is reported missing.
            open_terms &= set(terms_of(" ".join(_NAME_OR_FIGURE.findall(claim))))
        best = max(range(len(wording)), key=explains)
        if chosen and not explains(best)[0]:
            break
        chosen.append(best)
        open_terms -= wording[best]
        open_pairs -= wording[best]
    return sorted(chosen)
