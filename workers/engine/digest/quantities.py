"""Reads what each number counts: "at least 15 people were killed" is 15 dead."""

import re
from decimal import Decimal
from typing import NamedTuple

from workers.engine.text.language import has_unspaced
from workers.engine.text.numbers import Number, numbers_in
from workers.engine.text.terms import STOP_TERMS, terms_of

# Patterns for each toll: English after the number, English before it, and Chinese on either side.
_TOLLS = {
    "dead": (
        r"dead(?! [a-z]+ (?:was|were)\b)|died|killed|deaths?(?! (?:row|penalt|sentence|threat))|"
        r"fatalities|perished|drowned|lost their lives|lives",
        r"kill(?:s|ed|ing)?|(?:deaths|lives) of",
        r"死亡|遇难|丧生|身亡|罹难|死(?=[\d一二两三四五六七八九十，。、])",
    ),
    "injured": (r"injured|wounded|hurt|injuries", r"(?:injur|wound)(?:e?s|ed|ing)", r"受伤|伤(?![亡害员])"),
    "missing": (r"missing|unaccounted for", r"(?!)", r"失踪|失联|下落不明"),
    "homeless": (r"homeless|displaced", r"displac(?:es|ed|ing)", r"无家可归"),
    "evacuated": (r"evacuated", r"evacuat(?:es|ed|ing)", r"疏散|转移|撤离"),
    "destroyed": (r"destroyed|collapsed|flattened", r"(?:destroy|flatten)(?:s|ed|ing)", r"倒塌|被毁|摧毁"),
}
TOLLS = frozenset([*_TOLLS, "magnitude"])
_HEDGE = (
    r"(?:(?:at least|more than|over|about|around|nearly|almost|some|up to|as many as|an estimated|roughly) )?"
)
_HEDGE_ZH = r"(?:至少|超过|大约|约|近|逾)?"
_HEDGED = re.compile(rf"(?:\b{_HEDGE}|{_HEDGE_ZH})$", re.IGNORECASE)
_HELPER = (
    r"(?:were|was|are|is|have|has|had|been|now|still|remain(?:s|ed)?|reported(?:ly)?|confirmed|feared|"
    r"believed|presumed|seriously|badly|left|known|to|be|also|listed|as|officially)"
)
_WHO = rf"(?P<who>(?: (?!(?:{_HELPER}|and|or|but|of|in|on|who|that|when|after|the)\b)[a-z-]+){{0,2}}?)"
# In "two gunmen killed the guard", the two are not the dead.
_NO_OBJECT = (
    r"(?! (?:the|an?|his|her|their|at least|more than|about|\d+|two|three|four|five|six|seven|ten)\b)"
)
_RISEN = (
    r"(?:(?!\b(?:and|while|with|but|could|may|might|would|will|expected)\b)[^,;]){0,70}?"
    r"\b(?:to|at|reached|reaches|hits?|is|was|of|passed|topped|exceeded|now) "
)
_TOLL_OF = {"dead": r"|death toll|\btoll(?= (?:has |had )?(?:r[io]se|climb|reach|st[ao]))"}


class _Patterns(NamedTuple):
    after: re.Pattern[str]
    before: re.Pattern[str]


_ENGLISH = {
    measure: _Patterns(
        re.compile(rf"{_WHO}(?: {_HELPER}){{0,4}} (?:{after})\b{_NO_OBJECT}", re.IGNORECASE),
        re.compile(
            rf"(?:\b(?:{before}) |(?:number of (?:\w+ )?(?:{after}){_TOLL_OF.get(measure, '')}){_RISEN})"
            rf"{_HEDGE}$",
            re.IGNORECASE,
        ),
    )
    for measure, (after, before, _) in _TOLLS.items()
}
_CHINESE = {
    measure: _Patterns(
        re.compile(
            rf"[余多]?(?:人|[名位间栋户](?P<who>[^\d\W]{{1,4}}?))?"
            rf"(?:已经?|不幸|确认|仍然?|被|紧急)*(?:{word})"
        ),
        re.compile(rf"(?:{word})(?:人数|者|群众|房屋)?已?经?(?:上升|升|增加|增)?[至到达为]?了?{_HEDGE_ZH}$"),
    )
    for measure, (_, _, word) in _TOLLS.items()
}
_MAGNITUDE = _Patterns(
    re.compile(r"[- ]magnitude| on the Richter|级[强大]?地震", re.IGNORECASE),
    re.compile(r"(?:magnitude(?: of| at)?[- ]|震级为?)$", re.IGNORECASE),
)
_COUNTED = re.compile(r"(?: [a-z-]+)??(?: (?:[a-z]+[^\Wsu]s|people|[a-z]*men|children|police))\b")
_COUNTED_ZH = re.compile(r"[余多]?(?:[%％元人]|[名位间栋户所辆个家吨][^\d\W]{2})")
_PART = re.compile(
    r"(?:\b(?:including|no|out of|of those|of these|among them|"
    r"another|further|additional|of them,?|of whom|between(?: \S+ and)?|"
    rf"(?<!from )(?<!by )(?<!,)\d[\d,]* (?:to|or)) {_HEDGE}|"
    r"\d[-–]|(?:其中|包括|新增)[^，。\d]{0,4})$",
    re.IGNORECASE,
)
_PART_AFTER = re.compile(
    r" (?:of|more)\b| others (?:\w+ )?(?:died|killed)|[-–:/]\d| (?:to|or) \d|(?:st|nd|rd|th)\b|[年月日时点号]"
)
_ANYONE = frozenset(terms_of("people persons others other residents victims lives total")) | {
    "人员",
    "群众",
    "居民",
}
_HOMES = frozenset(terms_of("homes houses buildings")) | {"房屋", "民房"}
_REACH = 100  # characters on each side of a number


class Quantity(NamedTuple):
    measure: str  # one of TOLLS, or else its unit or what is counted
    who: str  # for a toll: empty for people at large, or such as "children"
    value: Decimal
    is_rough: bool  # "about 300"
    start: int
    end: int


def values_in(text: str) -> frozenset[Decimal]:
    return frozenset(
        max(n.amounts).value for n in numbers_in(text) if not n.is_ordinal and n.text.lower() != "one"
    )


def quantities_in(text: str) -> list[Quantity]:
    """The numbers with what they count. Subtotals ("including 3 children") and ranges are skipped."""
    chinese = has_unspaced(text)
    found = (_read(text, number, chinese) for number in numbers_in(text) if not number.is_ordinal)
    return [quantity for quantity in found if quantity]


def _read(text: str, number: Number, chinese: bool) -> Quantity | None:
    start, end, (value, unit) = number.start, number.end, max(number.amounts)
    before, after = text[max(0, start - _REACH) : start], text[end : end + _REACH]
    if _PART.search(before[-40:]) or _PART_AFTER.match(after):
        return None
    hedge = found[0] if (found := _HEDGED.search(before[-16:])) else ""
    is_rough = bool(hedge) or bool(re.search("[余多]", text[start : end + 1]))
    counted = (_COUNTED_ZH if chinese else _COUNTED).match(after)
    thing = counted[0] if counted and (chinese or not _has_stop_word(counted[0])) else ""
    tolls = {} if unit else {**(_CHINESE if chinese else _ENGLISH), "magnitude": _MAGNITUDE}
    # "in 1974 killed" and "the 1998 deaths" name a year.
    if (
        1900 <= value <= 2100
        and re.search(r"\b(?:in|the|a|of|since) $", before)
        and "," not in text[start:end]
    ):
        return None
    for measure, patterns in tolls.items():
        if found := patterns.after.match(after):
            who = _who(found.groupdict().get("who") or "")
            return Quantity(measure, who, value, is_rough, start - len(hedge), end + found.end())
    for measure, patterns in tolls.items():
        if found := patterns.before.search(before):
            who = (
                ""
                if measure == "magnitude"
                else _who(thing[1:] if chinese and thing[:1] not in "余多" else thing)
            )
            return Quantity(measure, who, value, is_rough, start - len(found[0]), end + len(thing))
    if unit:
        return Quantity(unit, "", value, is_rough, start - len(hedge), end)
    if thing and value != 1 and thing != " others":
        measure = thing.lstrip("余多") if chinese else terms_of(thing)[-1]
        return Quantity(f"of {measure}", "", value, is_rough, start - len(hedge), end + len(thing))
    return None


def _has_stop_word(words: str) -> bool:
    return not STOP_TERMS.isdisjoint(set(terms_of(words)) - _ANYONE)


def _who(words: str) -> str:
    head = words if has_unspaced(words) else "".join(terms_of(words)[-1:])
    return "" if head in _ANYONE or head in _HOMES or (head.endswith("人") and len(head) <= 2) else head
