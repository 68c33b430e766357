"""Older TeX fonts draw an accent and its letter as two characters, one over the other."""

import unicodedata
from collections import deque

from .layout import Span

Letter = tuple[Span, int, float, float]  # span, index in its text, left, right

ACCENTS = dict(zip("¨´`ˆ˜˘ˇ˚˙¸", "\u0308\u0301\u0300\u0302\u0303\u0306\u030c\u030a\u0307\u0327", strict=True))
USED_ACCENT = "\uffff"  # holds an accent's place, so that the indexes of later glyphs stay right


def place_accent(accent: str, middle: float, baseline: float, glyphs: deque[Letter]) -> bool:
    """Put the accent on the earlier letter that it stands over, if there is one."""
    for span, index, left, right in reversed(glyphs):
        if left < middle < right and abs(span.baseline - baseline) < 0.5 * span.size:
            letter = unicodedata.normalize("NFC", span.text[index].replace("ı", "i") + ACCENTS[accent])
            if len(letter) == 1:
                _replace(span, index, letter)
                return True
    return False


def take_accent(glyphs: deque[Letter]) -> None:
    """Give the latest letter the accent that was drawn just before it."""
    span, index, left, right = glyphs[-2]
    accent = span.text[index]
    if accent in ACCENTS and place_accent(accent, (left + right) / 2, span.baseline, deque([glyphs[-1]])):
        _replace(span, index, USED_ACCENT)
        if index == 1 and span.text[0] == " ":  # PDFium reads the backstep under the accent as a space
            _replace(span, 0, USED_ACCENT)


def _replace(span: Span, index: int, char: str) -> None:
    span.text = span.text[:index] + char + span.text[index + 1 :]
