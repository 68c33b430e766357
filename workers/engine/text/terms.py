"""The terms by which texts are compared: stemmed words, numbers and single Chinese characters."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from gensim.parsing.porter import PorterStemmer
from gensim.parsing.preprocessing import STOPWORDS

from summaries.core.text.lang.zh import STOP_CHARACTERS
from summaries.core.words import RUN_TOGETHER, UNSPACED, is_run_together, word_spans

# Arabic, Indic and Thai write vowels as marks, which \w leaves out.
_MARKS = f"\u064b-\u065f\u0900-\u0963\u0970-\u0dff{RUN_TOGETHER}"
LETTERS = rf"[^\W_{UNSPACED}]+(?:[{_MARKS}]+[^\W_{UNSPACED}]*)*+"
_TOKEN = re.compile(rf"[{UNSPACED}]|{LETTERS}")


@lru_cache(maxsize=200_000)
def stem(token: str) -> str:
    # A stemmer keeps state, so threads cannot share one.
    return PorterStemmer().stem(token) if len(token) > 3 and token.isascii() else token


# gensim's list holds some words that carry meaning, and lacks the halves of contractions.
_MEANINGFUL = {"bill", "computer", "cry", "detail", "empty", "fire", "interest", "mill", "system", "thick"}
_CONTRACTED = {"s", "t", "d", "ll", "m", "ve", "re"}
STOP_TERMS = frozenset(map(stem, (STOPWORDS - _MEANINGFUL) | _CONTRACTED)) | STOP_CHARACTERS


def terms_of(text: str) -> list[str]:
    text = text.lower()
    if is_run_together(text):
        return [stem(text[start:end]) for start, end in word_spans(text, _TOKEN)]
    return [stem(token) for token in _TOKEN.findall(text)]


def pairs_of(terms: Sequence[str]) -> list[str]:
    return [f"{first} {second}" for first, second in pairwise(terms)]


def content_terms(terms: Sequence[str]) -> frozenset[str]:
    return frozenset(terms) - STOP_TERMS


def grams_of(terms: Sequence[str]) -> list[str]:
    return [*terms, *pairs_of(terms)]
