"""ROUGE's tokens and scorer, which `evaluate` and the comparison page share so that their figures agree.

The one module here that needs libraries, so no other module of `core` may import it.
"""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from types import SimpleNamespace

import regex
from nltk.stem.porter import PorterStemmer
from rouge_score.rouge_scorer import RougeScorer

from summaries.core.words import UNSPACED

_TOKEN = regex.compile(rf"[{UNSPACED}]|[[\p{{L}}\p{{M}}\p{{N}}]--[{UNSPACED}]]+", regex.VERSION1)
_stem = lru_cache(maxsize=200_000)(PorterStemmer().stem)


def tokens_of(text: str) -> list[str]:
    """Like rouge_score's tokenizer, but keeps letters outside a to z, which that one drops."""
    found = _TOKEN.findall(unicodedata.normalize("NFC", text).lower())
    return [_stem(token) if len(token) > 3 and token.isascii() else token for token in found]


def scorer_for(measures: Iterable[str]) -> RougeScorer:
    return RougeScorer(list(measures), tokenizer=SimpleNamespace(tokenize=tokens_of))
