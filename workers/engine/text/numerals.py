"""Where a text has numbers, in digits, English words or Chinese numerals."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from summaries.core.words import UNSPACED
from workers.engine.text.numbers import numbers_in

_HAN = re.compile(f"[{UNSPACED}]")
_DIGITS = dict(zip("零一二三四五六七八九", range(10), strict=True)) | {"两": 2}
_PLACES = {"十": 10, "百": 100, "千": 1000}
_MYRIADS = {"万": 10**4, "亿": 10**8}
# Numerals are also parts of ordinary words, so they count only before a measure word.
_CHINESE = re.compile(
    r"\d+(?:,\d{3})*(?:\.\d+)?[余多]?[百千]?[万亿]?|"
    r"(?<![第数几零一二两三四五六七八九十百千万亿])[一二两三四五六七八九十][零一二两三四五六七八九十百千万亿]{0,12}"
    r"(?=[余多]?[人名位间栋户所辆级元死伤])"
)
_PIECE = re.compile(r"[\d.]+|.")
_ORDINAL = re.compile(r"(?:first|second|third|th)$", re.IGNORECASE)


class Numeral(NamedTuple):
    start: int
    end: int
    value: Decimal
    unit: str


def is_chinese(text: str) -> bool:
    return bool(_HAN.search(text))


def numerals_in(text: str) -> Iterator[Numeral]:
    if is_chinese(text):
        for found in _CHINESE.finditer(text):
            yield Numeral(*found.span(), _chinese_value(found[0]), "")
        return
    end = 0
    for figure in numbers_in(text):
        start = text.index(figure.text, end)
        # "ten" may first occur inside "often".
        while figure.text[0].isalpha() and _is_inside_word(text, start, start + len(figure.text)):
            if (later := text.find(figure.text, start + 1)) < 0:
                break
            start = later
        end = start + len(figure.text)
        if not _ORDINAL.search(figure.text):
            yield Numeral(start, end, *max(figure.amounts))


def _is_inside_word(text: str, start: int, end: int) -> bool:
    return text[start - 1 : start].isalpha() or text[end : end + 1].isalpha()


def _chinese_value(written: str) -> Decimal:
    total = group = digit = Decimal(0)
    for piece in _PIECE.findall(re.sub("[,余多]", "", written)):
        if piece in _PLACES:
            group, digit = group + (digit or 1) * _PLACES[piece], Decimal(0)
        elif piece in _MYRIADS:
            total, group, digit = total + (group + digit) * _MYRIADS[piece], Decimal(0), Decimal(0)
        else:
            digit = Decimal(_DIGITS.get(piece, piece))
    return total + group + digit
