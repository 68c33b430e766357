"""Which style suits a document: by its form, or else by a linear model of its words. See `fit_styles`."""

import json
import math
import re
from functools import cache
from pathlib import Path

from summaries.core.document import Document
from summaries.core.formats import ending_of
from summaries.core.styles import DEFAULT_STYLE

WEIGHTS = Path(__file__).with_name("suggestion.json")
OPENING_CHARACTERS = 12_000
_LEAST_WORDS = 60  # different ones
_SURE = 0.5
_LONG_WORDS, _LONG_SPEECH_WORDS = 15_000, 3_000
_BY_ENDING = {".eml": "thread", ".mbox": "thread", ".msg": "thread"}


def words_in_opening(text: str) -> set[str]:
    return set(re.findall(r"[a-z]{2,}:?", text[:OPENING_CHARACTERS].lower()))


def suggest_for_text(text: str, file_name: str = "") -> str:
    """For a file that has not been read yet, `text` may be its opening or empty."""
    if by_ending := _BY_ENDING.get(ending_of(file_name)):
        return by_ending
    if len(words := words_in_opening(text)) < _LEAST_WORDS:
        return DEFAULT_STYLE
    odds = {
        style: math.exp(own[""] + sum(own.get(word, 0) for word in words) / math.sqrt(len(words)))
        for style, own in _weights().items()
    }
    best = max(odds, key=odds.__getitem__)
    return best if odds[best] >= _SURE * sum(odds.values()) else DEFAULT_STYLE


def suggest_style(document: Document, file_name: str) -> str:
    if document.holds_comments:
        return "reviews"
    style = suggest_for_text(document.text, file_name)
    is_long = document.words_before[-1] >= (_LONG_SPEECH_WORDS if document.times else _LONG_WORDS)
    return "outline" if style == DEFAULT_STYLE and is_long and document.page_unit != "row" else style


@cache
def _weights() -> dict[str, dict[str, float]]:
    return json.loads(WEIGHTS.read_bytes())["weights"]
