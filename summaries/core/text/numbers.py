"""Reads the numbers in a text, in digits, English words or Chinese numerals, with their places and units."""

import re
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from typing import NamedTuple

from text_to_num import Token, find_numbers

from summaries.core.text.lang import zh

_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_SCALES |= {"trillion": 10**12, "百": 100, "千": 10**3, "万": 10**4, "亿": 10**8}
_SHORT_SCALES = {"k": 10**3, "m": 10**6, "mn": 10**6, "b": 10**9, "bn": 10**9, "tn": 10**12}
# Units that a rewrite must keep: "15%" and "£15" are not "15", though "15 years" may be.
BINDING_UNITS = {
    "points": r"percentage points?",
    "%": r"%|per ?cent|pc",
    "$": r"dollars?|usd",
    "£": r"pounds?|gbp",
    "€": r"euros?|eur|€(?! ?\d)",
    "¥": r"yen|yuan",
}
_UNITS = (
    BINDING_UNITS
    | {"m": r"met(?:re|er)s?", "km": r"km|kilomet(?:re|er)s?", "cm": r"cm|centimet(?:re|er)s?", "mm": "mm"}
    | {"kg": r"kgs?|kilo(?:gram)?s?", "g": r"g|grams?", "mg": r"mg|milligrams?", "ton": r"ton(?:ne)?s?"}
    | {"ml": "ml", "litre": r"lit(?:re|er)s?", "ft": r"ft|feet|foot", "inch": r"inch(?:es)?", "lb": "lbs?"}
    | {"am": r"a\.? ?m", "pm": r"p\.? ?m", "mph": r"mph|miles (?:per|an) hour"}
    | {unit: f"{unit}s?" for unit in "mile yard acre second minute hour day week month year decade".split()}
)

_SCALE = re.compile(rf"(?:{'|'.join(_SCALES)})(?<![a-z](?=[a-z]))", re.IGNORECASE)
_CLOCK = r"(?:[01]?\d|2[0-3]):[0-5]\d(?!\d)"  # read as a decimal, since "7:30" is also written "7.30"
CURRENCIES = frozenset("$£€¥")
CURRENCY_CODE = r"USD|EUR|GBP|CHF|CAD|AUD|NZD|JPY|CNY|RMB|INR|SEK|NOK|DKK"
# How other countries group digits: 1.250.000, 4.000,50, 1'200, 12,50,000 and 10 000.
_GROUPED = (
    r"\d{1,3}(?:(?:\.\d{3}){2,6}|\.\d{3}(?=,\d\d?(?!\d))|(?:['’\u202f]\d{3}){1,6}|(?:,\d\d){1,4},\d{3}"
    r"|(?: \d{3}){0,5} 000)(?:[.,]\d\d?)?(?![.,]?\d| 0\d)"
)
# "2,5" and "1 500" can be two numbers, but not beside a currency.
_LOOSE = r"(?:\d{1,3}(?: \d{3}){1,6}(?:[.,]\d\d?)?|\d+,\d\d?)(?![.,]?\d)"
_IN_A_SUM = (
    rf"(?:(?<=[$£€¥₹])|(?<=[$£€¥₹] )|(?<=(?:{CURRENCY_CODE}) )){_LOOSE}"
    rf"|{_LOOSE}(?= ?(?:€(?! ?\d)|(?:{CURRENCY_CODE})\b(?! \d)|euros?\b|[mb]illion\b))"
    r"|(?<![\d,])\d+,\d\d?(?= ?%)"
)
_DIGITS = re.compile(
    rf"{_CLOCK}|(?P<foreign>{_IN_A_SUM}|{_GROUPED})"
    r"|\d{1,3}(?:,\d{3}){1,9}(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?|(?<![\w.])\.\d+"
)
_GROUP_MARK = re.compile(r"\D(?!\d\d?$)")
# Two digits in a row, as in 两三, are a rough count.
# A numeral is also a part of ordinary words, so a lone one counts only before a measure word.
_CHINESE = re.compile(
    rf"(?<![第数几\d{zh.NUMERALS}])(?![一二两三四五六七八九]{{2}}(?![一二三四五六七八九零〇]))"
    rf"(?:[{zh.NUMERALS}]{{2,14}}|[{zh.NUMERALS}](?=[余多]?[{zh.MEASURE_WORDS}])|(?<=百分之).)"
)
_WORD = re.compile(r"[^\W\d_]+|[^\s-]")
_BEFORE = re.compile(r"(?P<minus>(?<![^\s(])[-−])?(?:(?P<currency>[$£€¥]) ?)?\Z")
_AFTER = re.compile(
    rf"[余多]?(?P<scales>(?:[- ]?{_SCALE.pattern}){{0,3}})(?: ?(?P<short>{'|'.join(_SHORT_SCALES)})\b)?"
    rf"(?: ?-? ?(?P<unit>{'|'.join(_UNITS.values())})(?![a-z]))?",
    re.IGNORECASE | re.ASCII,
)
# text2num would read these as parts of a number: "hundreds", "one point", "two hundred and three hundred".
# Millions and billions are read as scales, so that a range can share them.
_NO_PART = re.compile(r"(?:oh?|point|[mb]illion|[a-z]+s|and(?= [a-z-]+ hundred))\b", re.IGNORECASE)
# As a table's caption or header gives it: "in millions", "(EUR thousands)" or "$ million".
STATED_SCALE = re.compile(
    rf"(?:\bin|[($£€¥]|\b(?:{CURRENCY_CODE})) ?(thousand|million|billion)s?\b"
    r"(?! of (?!\w*(?:ollar|ound|uro)))",
    re.IGNORECASE,
)
RANGE = re.compile(r" ?(?:[-–]|to|and|or) ?")
# Tokenised text has "1, 200" and "26. 2", which could also be two numbers.
_SPACED_SEPARATOR = re.compile(r"(?<=\d)(?: ?(,) (?=\d{3}\b)| ?(\.) (?=\d))")


class Amount(NamedTuple):
    value: Decimal
    unit: str


class Number(NamedTuple):
    start: int  # with its sign, currency, scale and unit
    end: int
    text: str
    bare: Decimal  # before any scale
    amounts: frozenset[Amount]  # "5m" may be five million or five metres, and "5 B" a flat
    is_ordinal: bool


def join_digits(text: str) -> str:
    return _SPACED_SEPARATOR.sub(lambda match: match[1] or match[2], text)


def stated_scale(text: str) -> int:
    """What a table's figures must be multiplied by, or 1."""
    found = STATED_SCALE.search(text)
    return _SCALES[found[1].lower()] if found else 1


def numbers_in(text: str) -> list[Number]:
    numbers: list[Number] = []
    opening = None  # if the last number may start a range (no scale or unit): its currency, or ""
    for start, end, bare, is_ordinal in sorted([*_in_digits(text), *_in_english(text), *_in_chinese(text)]):
        if numbers and start < numbers[-1].end:
            continue  # a scale or a unit of the last one, such as "second"
        before, after = _BEFORE.search(text, max(start - 3, 0), start), _AFTER.match(text, end)
        assert before and after  # both match the empty text
        bare = -bare if before["minus"] else bare
        amounts, start, currency = (
            _amounts(bare, after, before["currency"]),
            before.start(),
            before["currency"],
        )
        # The two ends of "£5 to 10 million" share their currency and scale.
        if opening is not None and RANGE.fullmatch(text, (last := numbers[-1]).end, start):
            numbers[-1] = last._replace(amounts=last.amounts | _amounts(last.bare, after, opening))
            amounts |= _amounts(bare, after, opening)
        numbers.append(Number(start, after.end(), text[start : after.end()], bare, amounts, is_ordinal))
        opening = None if after[0] else currency or ""
    return numbers


def figures_in(text: str) -> set[Decimal]:
    """Its numbers as written, without their scales and units."""
    return {number.bare for number in numbers_in(text)}


_Found = tuple[int, int, Decimal, bool]  # start, end, value, and whether it is an ordinal


class _Word(Token):
    def __init__(self, found: re.Match[str]) -> None:
        self.found, self._text = found, found[0].lower()
        if self._text == "a" and _SCALE.match(found.string, found.end() + 1):
            self._text = "one"

    def text(self) -> str:
        return self._text

    def not_a_number_part(self) -> bool:
        return bool(_NO_PART.match(self.found.string, self.found.start()))


def _in_digits(text: str) -> Iterator[_Found]:
    for found in _DIGITS.finditer(text):
        digits = _GROUP_MARK.sub("", found[0]) if found["foreign"] else found[0].replace(",", "")
        yield *found.span(), Decimal(digits.replace(",", ".").replace(":", ".")), False


def _in_english(text: str) -> Iterator[_Found]:
    words = [_Word(found) for found in _WORD.finditer(text)]
    for one in find_numbers(words, "en", 0):
        first, last = words[one.start].found, words[one.end - 1].found
        if first[0] == "a" and one.start and words[one.start - 1].text() == "half":
            yield words[one.start - 1].found.start(), last.end(), Decimal(one.value) / 2, False
        elif not _SCALE.match(first[0]):  # "several hundred" is no number
            yield first.start(), last.end(), Decimal(f"{one.value:.15g}"), one.is_ordinal


def _in_chinese(text: str) -> Iterator[_Found]:
    for found in _CHINESE.finditer(text):
        from cn2an import cn2an  # slow to import

        with suppress(ValueError):  # a word such as 万一, or a rough count such as 五六十
            yield *found.span(), Decimal(f"{cn2an(found[0], 'smart'):.15g}"), False


def _amounts(number: Decimal, after: re.Match[str], currency: str | None) -> frozenset[Amount]:
    for scale in _SCALE.findall(after["scales"].lower()):
        number *= _SCALES[scale]
    written, short = (after["unit"] or "").lower(), (after["short"] or "").lower()
    unit = currency or next((name for name, form in _UNITS.items() if re.fullmatch(form, written)), "")
    unscaled = [Amount(number, "m" if short == "m" else "")] if short in ("m", "b") and not unit else []
    return frozenset([Amount(number * _SHORT_SCALES.get(short, 1), unit), *unscaled])
