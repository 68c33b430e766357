"""A sentence's figures by type (count, sum, share, date and so on), and whether two of them differ."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from summaries.core.text.dates import dates_in
from summaries.core.text.lang import any_of, en, words
from summaries.core.text.numbers import Number, numbers_in
from workers.engine.text.punctuation import CLAUSE_MARK
from workers.engine.text.tagging import Tag, tagged
from workers.engine.text.terms import content_terms, terms_of

DATE, LABEL = "date", "label"  # the other types are units, and "" for a count

_ROUGHLY = r"(?:more than|over|about|around|nearly|almost|some|roughly|an estimated) |超过|大约|[约近逾]"
_ROUGH = re.compile(rf"(?:{_ROUGHLY})$", re.IGNORECASE)
# What marks a part, an addition, a former value or the end of a range. None of them is the figure itself.
_ASIDE = re.compile(
    r"(?:\b(?:including|among (?:them|those)[^,]*|of (?:them|those|these|whom),?|another|further|additional|"
    rf"between|from|(?:up|down) from(?: [a-z]+){{1,4}}) |(?:其中|包括|新增)[^，。\d]{{0,4}}|[从由])"
    rf"(?:at least |{_ROUGHLY})?$",
    re.IGNORECASE,
)
_ASIDE_AFTER = re.compile(r" (?:of (?:the|them|those|these|whom)|more|other)\b|(?:st|nd|rd|th)\b|[日号]")
_JOINS = re.compile(r" ?(?:[-–至到]|to|and|or) ?")
_NAMED = re.compile(r"\b[A-Z][A-Za-z]*[ -]?$")
_COUNTS = re.compile(r" (?:people|[a-z]+[^\Wsu]s)\b|[^\W\d年]")
_BREAK = re.compile(
    rf"(?<!\d)(?:{CLAUSE_MARK.pattern})|(?:{CLAUSE_MARK.pattern})(?!\d)|、"
    rf"|\s{any_of(en.COORDINATORS | en.SUBORDINATORS | words('which who'))}\s"
)
_DECIMAL = re.compile(r"\d*\.\d+")
_REACH = 60  # characters
_ROUNDING, _ROUGH_ROUNDING = Decimal("0.05"), Decimal("0.2")


class TypedFigure(NamedTuple):
    type: str
    value: tuple[Decimal | int | None, ...]  # a date has three parts, and a score such as 7-2 has two
    start: int
    end: int
    is_rough: bool = False  # "about 300"
    is_aside: bool = False

    def differs_from(self, other: "TypedFigure") -> bool:
        """ "In 2028" agrees with "March 2028", and "nearly 300" with 298."""
        if self.type != other.type:
            return True
        if self._rounds(other) or other._rounds(self):
            return False
        both = [pair for pair in zip(self.value, other.value, strict=True) if None not in pair]
        return not both or any(ours != theirs for ours, theirs in both)

    def _rounds(self, other: "TypedFigure") -> bool:
        ours, theirs = self.value[0], other.value[0]
        if not (isinstance(ours, Decimal) and isinstance(theirs, Decimal)) or self.type == LABEL:
            return False
        step, gap = _last_place(ours), abs(ours - theirs)
        if self.is_rough:
            return step > _last_place(theirs) and gap < step and gap <= _ROUGH_ROUNDING * abs(ours)
        return step > _last_place(theirs) and 100 <= step >= 2 * gap and gap <= _ROUNDING * abs(ours)


def figures_in(text: str) -> list[TypedFigure]:
    dates = [TypedFigure(DATE, date.parts, date.start, date.end) for date in dates_in(text)]
    numbers = [
        number
        for number in numbers_in(text)
        if not (number.is_ordinal or number.text.lower() == "one")
        and not any(number.start < date.end and date.start < number.end for date in dates)
    ]
    return sorted([*dates, *_joined(text, [_typed(text, one) for one in numbers])], key=lambda one: one.start)


def clause_of(text: str, figure: TypedFigure) -> tuple[int, int]:
    """The span of the clause around a figure. One that says nothing alone takes in the one before."""
    breaks = [found.span() for found in _BREAK.finditer(text)]
    end = next((start for start, _ in breaks if start >= figure.end), len(text.rstrip(".。!！")))
    for start in reversed([after for _, after in breaks if after <= figure.start]):
        rest = f"{text[start : figure.start]} {text[figure.end : end]}"
        is_apposition = text[start - 1] == "," and all(
            word.tag is not Tag.VERB for word in tagged(rest, "en")
        )
        if content_terms(terms_of(rest)) and not is_apposition:
            return start + text.startswith(" ", start), max(end, figure.end)
    return 0, max(end, figure.end)


def _typed(text: str, number: Number) -> TypedFigure:
    start, end, (value, unit) = number.start, number.end, max(number.amounts)
    before, is_bare = text[max(0, start - _REACH) : start], number.text.isdigit()
    if is_bare and 1500 <= value <= 2100 and not _COUNTS.match(text, end):
        return TypedFigure(DATE, (int(value), None, None), start, end)
    is_rough = bool(_ROUGH.search(before) or re.search("[余多]", text[start : end + 1]))
    named = _NAMED.search(before)
    is_count = named and named.start() and named[0].endswith(" ") and _COUNTS.match(text, end)
    if is_bare and named and content_terms(terms_of(named[0])) and not (is_rough or is_count):
        return TypedFigure(LABEL, (value,), start, end, is_aside=True)  # as in "Flight 370"
    is_aside = bool(_ASIDE.search(before) or (not unit and _ASIDE_AFTER.match(text, end)))
    if not unit:
        unit = "¥" if text.startswith("元", end) else "decimal" if _DECIMAL.fullmatch(number.text) else ""
    return TypedFigure(unit, (value,), start, end, is_rough, is_aside)


def _joined(text: str, figures: list[TypedFigure]) -> Iterator[TypedFigure]:
    """Two that rise, as in "10 to 15", are a range. Two that fall, as in "7-2", are a score."""
    while figures:
        first, *figures = figures
        found = _JOINS.fullmatch(text, first.end, figures[0].start) if figures else None
        join = found[0].strip() if found else ""
        is_change = text.endswith(("from ", "从", "由"), 0, first.start) and first.type != DATE
        if not join or is_change or (join == "and" and not first.is_aside):
            yield first
            continue
        second, *figures = figures
        if first.type == second.type == "" and first.value > second.value and join in ("-", "–", "to"):
            yield TypedFigure("score", first.value + second.value, first.start, second.end)
        else:
            yield from (one._replace(is_aside=True) for one in (first, second))


def _last_place(value: Decimal) -> Decimal:
    """100 for 1,200, and 0.1 for 6.4."""
    return Decimal(10) ** int(value.normalize().as_tuple().exponent)
