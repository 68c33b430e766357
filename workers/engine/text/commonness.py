"""How common a term is in its language at large."""

import math
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from wordfreq import available_languages, get_frequency_dict

from workers.engine.text.terms import terms_of

RARE = 2.5  # below the end of the word lists


@cache
def zipf_scale(language: str) -> dict[str, float]:
    """Each term's uses in a billion words, as a power of ten. Empty for an unlisted language."""
    if language not in available_languages("small"):
        return {}
    shares: dict[str, float] = defaultdict(float)
    for word, share in get_frequency_dict(language, "small").items():
        for term in terms_of(word):
            shares[term] += share
    return {term: math.log10(share) + 9 for term, share in shares.items()}


def commonness(term: str, languages: Iterable[str]) -> float:
    return max(zipf_scale(language).get(term, RARE) for language in languages)


def information(term: str, languages: Iterable[str]) -> float:
    """0 for the words that every text has, rising to 1 for specific ones."""
    return min(1.0, max(0.0, (6.2 - commonness(term, languages)) / 1.7))
