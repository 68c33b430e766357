"""Writes another language's figures and dates as English does, so that they can be compared by value.

The names of months, scales and units come from the Unicode locale data, through Babel.
"""

import re
import warnings
from contextlib import suppress
from functools import cache

from babel import Locale, localedata
from babel.numbers import get_currency_name, get_decimal_symbol, get_group_symbol
from babel.units import format_unit
from text_to_num import alpha2digit

from summaries.core.text.dates import dates_in
from summaries.core.text.lang import any_of
from summaries.core.text.numbers import numbers_in
from summaries.core.words import UNSPACED

_ENGLISH = Locale("en")
_MONTHS = _ENGLISH.months["format"]["wide"]
_SCALES = {"1000": "thousand", "1000000": "million", "1000000000": "billion"}
_UNITS = ("percent", "duration-hour", "duration-day", "duration-week", "duration-month", "duration-year")
_CURRENCIES = {"EUR": "euros", "USD": "dollars", "GBP": "pounds"}
_LETTER = rf"[^\W\d_{UNSPACED}]"
_WHOLE = r"(?<!\d)(?<!\d[.,]){}(?![.,]?\d)"
_DAY_FIRST = re.compile(r"(?<![\d./])([0-3]?\d)([./])(0?[1-9]|1[0-2])\2((?:19|20)\d\d)(?!\d)")
_DAY_AND_MONTH = re.compile(rf"(?<=\d)(?:\.|\.?[º°]|er)? (?:de )?({any_of(_MONTHS.values())})")
# "6,200" is left as thousands, as much of Latin America writes it.
_WITH_DECIMAL_COMMA = re.compile(
    _WHOLE.format(r"(?:[1-9]\d{0,2}(?:[.\s]\d{3})+(?:,\d+)?|(?![1-9]\d{0,2},\d{3}(?!\d| ?%))\d+,\d+)")
)
_WITH_THOUSANDS_COMMA = re.compile(_WHOLE.format(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?"))
_EUROS_AFTER = re.compile(r"(\d(?:\s?(?:[mb]illion|[kM万亿]))?)\s?(?:d[ei] |d['’] ?)?(?:€|EUR\b|euros\b)")
_PER_HUNDRED = re.compile(r"(?<=\d) p[a-z]+ 100\b")  # what the reader of number words makes of "per cento"


def in_english_notation(text: str, language: str) -> str:
    """“6.200 Euro am 14. März” becomes “6,200 euros am 14 March”."""
    if language == "en" or not localedata.exists(language):
        return text
    text = _DAY_FIRST.sub(lambda date: f"{date[1]} {_MONTHS[int(date[3])]} {date[4]}", text)
    if language in ("zh", "ja"):
        text = _with_english_dates(text)
    if has_decimal_comma(language):
        text = _with_decimal_point(text)
    words, pattern = _vocabulary(language)
    pieces = pattern.split(text)
    pieces[::2] = (_in_digits(piece, language) for piece in pieces[::2])
    pieces[1::2] = (words.get(word.lower(), word) for word in pieces[1::2])
    text = _DAY_AND_MONTH.sub(r" \1", " ".join(" ".join(pieces).split()))
    return _EUROS_AFTER.sub(r"\1 euros", _PER_HUNDRED.sub("%", text))


def with_own_separators(text: str, language: str, source: str, source_language: str) -> str:
    """A figure that a translation copied as it stood would be misread: German “6.200” is not 6.2."""
    if has_decimal_comma(language) == has_decimal_comma(source_language):
        return text
    if has_decimal_comma(language):
        separators = str.maketrans({",": get_group_symbol(language), ".": ","})
        own = {amount: amount.translate(separators) for amount in _WITH_THOUSANDS_COMMA.findall(source)}
    else:
        own = {amount: _with_decimal_point(amount) for amount in _WITH_DECIMAL_COMMA.findall(source)}
    return re.sub(_WHOLE.format(any_of(own)), lambda found: own[found[0]], text) if own else text


def without_myriads(text: str) -> str:
    """“82万” becomes “820,000”. A small model translates it as 82,000 or as 82 million."""
    for number in reversed(numbers_in(text)):
        if number.text.endswith(("万", "亿")):
            text = f"{text[: number.start]}{max(number.amounts).value.normalize():,f}{text[number.end :]}"
    return text


@cache
def has_decimal_comma(language: str) -> bool:
    return localedata.exists(language) and get_decimal_symbol(language) == ","


def _with_decimal_point(text: str) -> str:
    def swapped(figure: re.Match[str]) -> str:
        whole, _, fraction = figure[0].partition(",")
        return re.sub(r"\D", ",", whole) + (fraction and f".{fraction}")

    return _WITH_DECIMAL_COMMA.sub(swapped, text)


def _in_digits(text: str, language: str) -> str:
    if language == "zh":
        from cn2an import transform  # slow to import

        with warnings.catch_warnings(action="ignore"):  # of words such as 万一, which it leaves as they are
            return transform(text, "cn2an")
    with suppress(ValueError):  # a language whose number words the library lacks
        return alpha2digit(text, language, 0)
    return text


def _with_english_dates(text: str) -> str:
    for start, end, (year, month, day) in reversed(dates_in(text)):
        parts = (day, _MONTHS.get(month or 0), year)
        text = f"{text[:start]} {' '.join(map(str, filter(None, parts)))} {text[end:]}"
    return text


@cache
def _vocabulary(language: str) -> tuple[dict[str, str], re.Pattern[str]]:
    """The English for its words of the calendar, scales, units and currencies, and a pattern for them."""
    locale = Locale(language)
    words: dict[str, str] = {}
    for names in ("months", "days"):
        own, english = (getattr(one, names)["format"]["wide"] for one in (locale, _ENGLISH))
        words |= {own[number]: english[number] for number in english}
    for count in (1, 2):
        words |= {
            format_unit(count, unit, locale=locale)[1:]: format_unit(count, unit, locale="en")[1:]
            for unit in _UNITS
        }
        words |= {get_currency_name(code, count, locale): name for code, name in _CURRENCIES.items()}
    for by_plural in locale.compact_decimal_formats.values():
        for by_size in by_plural.values():
            named = (
                (by_size[size].pattern.replace("'", ""), name)
                for size, name in _SCALES.items()
                if size in by_size
            )
            words |= {own[1:]: name for own, name in named if own.count("0") == 1}
    words = {
        " ".join(own.lower().split()): english.strip()
        for own, english in words.items()
        if len(own.strip()) > 1
    }
    # Among number words, as in "dos mil quinientos", a thousand is left to their reader.
    scales = {own for own, english in words.items() if english == "thousand"}
    others = any_of(words.keys() - scales) + "".join(rf"|(?<=\d ){re.escape(own)}" for own in scales)
    return words, re.compile(rf"(?<!{_LETTER})({others})(?!{_LETTER})", re.IGNORECASE)
