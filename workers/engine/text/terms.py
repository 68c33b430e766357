"""The terms by which texts are compared: stemmed words, numbers and single Chinese characters."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from gensim.parsing.porter import PorterStemmer
from gensim.parsing.preprocessing import STOPWORDS

from summaries.core.words import UNSPACED
from workers.engine.text.lang.zh import STOP_CHARACTERS

_TOKEN = re.compile(rf"[{UNSPACED}]|[^\W_{UNSPACED}]+")


@lru_cache(maxsize=200_000)
def stem(token: str) -> str:
    # A stemmer keeps state, so threads cannot share one.
    return PorterStemmer().stem(token) if len(token) > 3 and token.isascii() else token


# gensim's list holds some words that carry meaning, and lacks the halves of contractions.
_MEANINGFUL = {"bill", "computer", "cry", "detail", "empty", "fire", "interest", "mill", "system", "thick"}
_CONTRACTED = {"s", "t", "d", "ll", "m", "ve", "re"}
STOP_TERMS = frozenset(map(stem, (STOPWORDS - _MEANINGFUL) | _CONTRACTED)) | STOP_CHARACTERS


def terms_of(text: str) -> list[str]:
    return [stem(token) for token in _TOKEN.findall(text.lower())]


def pairs_of(terms: Sequence[str]) -> list[str]:
    return [f"{first} {second}" for first, second in pairwise(terms)]


def content_terms(terms: Sequence[str]) -> frozenset[str]:
    return frozenset(terms) - STOP_TERMS


def grams_of(terms: Sequence[str]) -> list[str]:
    return [*terms, *pairs_of(terms)]
