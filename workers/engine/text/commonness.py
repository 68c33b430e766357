"""How common a term is in its language at large."""

import math
from collections import defaultdict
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
