"""Reads the figures in a text: their values, however written, and their units."""

import re
from decimal import Decimal
from typing import NamedTuple

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
).split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split()
_SPELLED = (
    {word: value for value, word in enumerate(_SMALL)}
    | {word: 10 * value for value, word in enumerate(_TENS, 2)}
    | {word: value for value, word in enumerate(_ORDINALS, 1)}
)
_SCALES = {
    "dozen": 12,
    "hundred": 100,
    "thousand": 10**3,
    "million": 10**6,
    "billion": 10**9,
    "trillion": 10**12,
}
_SHORT_SCALES = {"k": 10**3, "m": 10**6, "mn": 10**6, "b": 10**9, "bn": 10**9, "tn": 10**12}
# "15%" and "£15" say something else as a bare "15"; "15 years" may not.
BINDING_UNITS = {
    "points": r"percentage points?",
    "%": r"%|per ?cent|pc",
    "$": r"dollars?|usd",
    "£": r"pounds?|gbp",
    "€": r"euros?|eur",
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
_DIGITS = r"\d{1,3}(?:,\d{3}){1,9}(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?|(?<![\w.])\.\d+"
_NUMBER_WORD = rf"(?:{'|'.join(_TENS)})[- ](?:{'|'.join(_SMALL[1:10] + _ORDINALS[:9])})|{'|'.join(_SPELLED)}"
_FIGURE = re.compile(
    rf"(?P<minus>(?<![^\s(])[-−](?=[$£€¥\d]))?(?:(?P<currency>[$£€¥]) ?)?"
    rf"(?:(?P<digits>{_DIGITS})|\b(?P<spelled>{_NUMBER_WORD}|(?:half )?a(?= (?:{'|'.join(_SCALES)})\b))\b)"
    rf"(?P<scales>(?:[- ]?(?:{'|'.join(_SCALES)})\b){{0,3}})(?: ?(?P<short>{'|'.join(_SHORT_SCALES)})\b)?"
    rf"(?: ?-? ?(?P<unit>{'|'.join(_UNITS.values())})(?![a-z]))?",
    re.IGNORECASE | re.ASCII,
)
_RANGE = re.compile(r" ?(?:[-–]|to|and|or) ?")
# Tokenised text has "1, 200" and "26. 2", which could also be two figures.
_SPACED_SEPARATOR = re.compile(r"(?<=\d)(?: ?(,) (?=\d{3}\b)| ?(\.) (?=\d))")


class Amount(NamedTuple):
    value: Decimal
    unit: str


class Number(NamedTuple):
    text: str
    number: Decimal  # before any scale
    amounts: frozenset[Amount]  # "5m" may be five million or five metres


def join_digits(text: str) -> str:
    return _SPACED_SEPARATOR.sub(lambda match: match[1] or match[2], text)


def numbers_in(text: str) -> list[Number]:
    matches = list(_FIGURE.finditer(text))
    figures = []
    for i, match in enumerate(matches):
        number = _number(match)
        amounts = _amounts(number, match, match["currency"])
        # The two ends of "£5 to 10 million" share their currency and scale.
        if i + 1 < len(matches) and _is_range(match, matches[i + 1]):
            amounts |= _amounts(number, matches[i + 1], match["currency"])
        if i and _is_range(matches[i - 1], match):
            amounts |= _amounts(number, match, matches[i - 1]["currency"])
        figures.append(Number(match[0], number, frozenset(amounts)))
    return figures


def _is_range(first: re.Match[str], second: re.Match[str]) -> bool:
    is_bare = not (first["scales"] or first["short"] or first["unit"])
    return is_bare and bool(_RANGE.fullmatch(first.string, first.end(), second.start()))


def _number(match: re.Match[str]) -> Decimal:
    if match["digits"]:
        return Decimal(("-" if match["minus"] else "") + match["digits"].replace(",", ""))
    spelled = match["spelled"].lower()
    if spelled.endswith("a"):
        return Decimal(1 if spelled == "a" else "0.5")
    return Decimal(sum(_SPELLED[word] for word in re.split("[- ]", spelled)))


def _amounts(number: Decimal, match: re.Match[str], currency: str | None) -> set[Amount]:
    for scale in re.findall("[a-z]+", match["scales"].lower()):
        number *= _SCALES.get(scale, 1)
    written, short = (match["unit"] or "").lower(), (match["short"] or "").lower()
    unit = currency or next((name for name, form in _UNITS.items() if re.fullmatch(form, written)), "")
    amounts = {Amount(number * _SHORT_SCALES.get(short, 1), unit)}
    if short == "m" and not unit:
        amounts.add(Amount(number, "m"))
    return amounts
