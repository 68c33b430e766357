"""Finds sums of money, dates, and the dates and periods that set a deadline, in English and Chinese."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from workers.engine.text.lang import any_of, en, zh
from workers.engine.text.numbers import BINDING_UNITS, numbers_in

_FULL = [month.title() for month in en.MONTHS]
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
_PERIOD = re.compile(
    r"(?: ?\(\d+\)|\))?[ -]?(?:(?:business|working|calendar|clear|consecutive) )?"
    r"(?:hour|day|week|month|year)s?\b|个?(?:工作日|小时|[日天周月年])",
    re.IGNORECASE,
)
_LIMIT_BEFORE = re.compile(
    rf"(?:\b{any_of(en.TIME_LIMITS)}\b(?: (?:is|was|of|on|at|the|next|end|noon|midnight"
    r"|[\d:.]+ ?[ap]\.?m\.?))*[ :,(]*|截[止至]\w{0,3}|不[迟晚]于|提前)$",
    re.IGNORECASE,
)
_LIMIT_AFTER = re.compile(
    r"['’s]{0,2}(?: (?:prior|advance|written))* (?:notice|before|prior to|in advance|deadline)\b"
    r"|[之以]?[前内]|为?止"
)
_CURRENCIES = BINDING_UNITS.keys() - {"points", "%"}
_CODE = r"USD|EUR|GBP|CHF|CAD|AUD|NZD|JPY|CNY|RMB|INR|SEK|NOK|DKK"
_MONEY_BEFORE, _MONEY_AFTER = (
    re.compile(rf"(?:\b(?:{_CODE}|Rs\.?)|₹|￥) ?$"),
    re.compile(rf" ?(?:(?:{_CODE})\b|[€£]|[美欧港日]?元)"),
)
_MAY_HAVE_NUMBER = re.compile(
    rf"[$£€¥₹￥元日天周月年]|{_CODE}|Rs|(?i:dollar|pound|euro|yen|yuan|hour|day|week|month|year)"
)
_NEAR = 50  # characters


class Stated(NamedTuple):
    start: int
    end: int
    kind: Literal["amount", "date", "deadline", "period"]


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
    for number in numbers_in(text):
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


def _is_limit(text: str, start: int, end: int) -> bool:
    return bool(_LIMIT_BEFORE.search(text, max(start - _NEAR, 0), start) or _LIMIT_AFTER.match(text, end))
