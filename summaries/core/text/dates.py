"""Finds sums of money, dates, and the dates and periods that set a deadline, in English and Chinese."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from summaries.core.text.lang import any_of, en, zh
from summaries.core.text.numbers import BINDING_UNITS, CURRENCY_CODE, RANGE, Number, numbers_in

_FULL = [month.title() for month in en.MONTHS]
_IN_ORDER = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()
_MONTH = (
    rf"(?:{any_of([*_FULL, *map(str.upper, _FULL)])}|{any_of(['Sept', *(one[:3] for one in _FULL)])}\b\.?)"
)
_DAY, _YEAR = r"(?:[12]\d|3[01]|0?[1-9])(?:st|nd|rd|th)?", r"(?:19|20)\d\d"
_WEEKDAY = any_of(map(str.title, en.WEEKDAYS))
_HAN_NUMBER = rf"[\d{zh.NUMERALS}]{{1,4}} ?"
_DATE = re.compile(
    rf"(?<![\w/.-])(?:(?:{_WEEKDAY},? )?(?:{_DAY}(?: (?:day )?of |[ -]){_MONTH}(?:,?[ -]{_YEAR})?"
    rf"|{_MONTH} {_DAY}(?:,? {_YEAR})?|{_MONTH},? {_YEAR})|{_YEAR}-[01]\d-[0-3]\d"
    rf"|[0-3]?\d/[0-3]?\d/(?:{_YEAR}|\d\d)|[0-3]?\d\.[01]?\d\.{_YEAR}|{_WEEKDAY})(?![\w/])"
    rf"|(?:{_HAN_NUMBER}年 ?)?{_HAN_NUMBER}月 ?{_HAN_NUMBER}[日号]|{_HAN_NUMBER}年 ?{_HAN_NUMBER}月"
)
_DATE_OR_MONTH = re.compile(rf"{_DATE.pattern}|(?<=\b[Ii]n ){any_of(_FULL)}\b(?![ ,]+\d)|{_HAN_NUMBER}月")
_PERIOD = re.compile(
    r"(?: ?\(\d+\)|\))?[ -]?(?:(?:business|working|calendar|clear|consecutive) )?"
    r"(?:hour|day|week|month|year)s?\b|个?(?:工作日|小时|[日天周月年])",
    re.IGNORECASE,
)
_LIMIT_BEFORE = re.compile(
    rf"(?:\b{any_of(en.TIME_LIMITS)}\b(?:(?<=line|date) (?:for|to) [^,.;]+ (?:is|was|will be))?"
    r"(?: (?:is|was|of|on|at|the|next|end|noon|midnight"
    r"|[\d:.]+ ?[ap]\.?m\.?))*[ :,(]*|截[止至]\w{0,3}|不[迟晚]于|提前)$",
    re.IGNORECASE,
)
_LIMIT_AFTER = re.compile(
    r"['’s]{0,2}(?: (?:prior|advance|written))* (?:notice|before|prior to|in advance|deadline)\b"
    r"|[之以]?[前内]|为?止"
)
_CURRENCIES = BINDING_UNITS.keys() - {"points", "%"}
_MONEY_BEFORE, _MONEY_AFTER = (
    re.compile(rf"(?:\b(?:{CURRENCY_CODE}|Rs\.?)|₹|￥) ?$"),
    re.compile(rf" ?(?:(?:{CURRENCY_CODE})\b|[€£]|[美欧港日]?元)"),
)
_MAY_HAVE_NUMBER = re.compile(
    rf"[$£€¥₹￥元日天周月年]|{CURRENCY_CODE}|Rs|(?i:dollar|pound|euro|yen|yuan|hour|day|week|month|year)"
)
LOOKS_BACK = re.compile(  # to an earlier occasion than the one reported
    r"\b(?:last (?:year|month)|(?:years?|months?|decades?) (?:ago|earlier)|previous)\b|(?<![比较])去年|年前",
    re.IGNORECASE,
)
_NEAR = 80  # characters
_MONTH_NAME = re.compile(_MONTH)
_MONTH_NUMBERS = {name[:3].lower(): number for number, name in enumerate(_IN_ORDER, 1)}
_HAN_PART = re.compile(rf"({_HAN_NUMBER})([年月日号])")


class Stated(NamedTuple):
    start: int
    end: int
    kind: Literal["amount", "date", "deadline", "period"]


class CalendarDate(NamedTuple):
    start: int
    end: int
    parts: tuple[int | None, ...]  # year, month and day, or None for one that is not given


def dates_in(text: str) -> list[CalendarDate]:
    """The dates that name a month. Of "3/5/2024" only the year is read, since the order is not known."""
    found = (CalendarDate(*one.span(), _date_parts(one[0])) for one in _DATE_OR_MONTH.finditer(text))
    return [date for date in found if any(date.parts)]


def is_only_a_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text.rstrip(".。")))


def _date_parts(date: str) -> tuple[int | None, ...]:
    if han := _HAN_PART.findall(date):
        given = {unit: numbers_in(f"{number.strip()}人") for number, unit in han}  # a lone numeral needs one
        values = {unit.replace("号", "日"): int(found[0].bare) for unit, found in given.items() if found}
        return tuple(map(values.get, "年月日"))
    numbers = list(map(int, re.findall(r"\d+", date)))
    if numbers and numbers[0] > 31 and len(numbers) == 3:
        return tuple(numbers)
    year, day = (next((n for n in numbers if (n > 31) == is_year), None) for is_year in (True, False))
    month = _MONTH_NAME.search(date)
    return (year, _MONTH_NUMBERS[month[0][:3].lower()], day) if month else (year, None, None)


def stated_in(text: str) -> list[Stated]:
    """In order. A weekday alone counts only as a deadline."""
    dates = [
        Stated(*found.span(), "deadline" if is_limit else "date")
        for found in _DATE.finditer(text)
        if (is_limit := _is_limit(text, *found.span())) or found[0].lower() not in en.WEEKDAYS
    ]
    others = _with_numbers(text) if _MAY_HAVE_NUMBER.search(text) else ()
    apart = (
        one for one in others if not any(one.start < date.end and date.start < one.end for date in dates)
    )
    return sorted([*dates, *apart])


def _with_numbers(text: str) -> Iterator[Stated]:
    reached = 0
    for number in _with_ranges_whole(text):
        start, end, units = number.start, number.end, {amount.unit for amount in number.amounts}
        before, after = _MONEY_BEFORE.search(text, max(start - 5, 0), start), _MONEY_AFTER.match(text, end)
        period = _PERIOD.match(text, end)
        if start < reached or number.is_ordinal:  # as in "thirty (30) days"
            continue
        if units & _CURRENCIES or before or after:
            yield Stated(
                before.start() if before else start, reached := after.end() if after else end, "amount"
            )
        elif (period and number.bare < 1000) or units & {"hour", "day", "week", "month", "year"}:
            reached = period.end() if period else end
            start -= text[start - 1 : start] == "(" and text[end : end + 1] == ")"
            yield Stated(start, reached, "deadline" if _is_limit(text, start, reached) else "period")


def _with_ranges_whole(text: str) -> list[Number]:
    """Half of "$3-5 million" is no sum that the text gives."""
    numbers: list[Number] = []
    for number in numbers_in(text):
        is_range = numbers and _are_ends(numbers[-1], number, text)
        numbers.append(number._replace(start=numbers.pop().start) if is_range else number)
    return numbers


def _are_ends(low: Number, high: Number, text: str) -> bool:
    if text[low.end : high.start] in ("-", "–"):
        return high.text[0].isdigit() or high.text[0] == low.text[0]
    shares_a_scale = len({amount.value for amount in low.amounts}) > 1
    return shares_a_scale and bool(RANGE.fullmatch(text, low.end, high.start))


def _is_limit(text: str, start: int, end: int) -> bool:
    return bool(_LIMIT_BEFORE.search(text, max(start - _NEAR, 0), start) or _LIMIT_AFTER.match(text, end))
