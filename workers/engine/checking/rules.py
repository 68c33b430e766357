"""Faults that need no model to find. Each rule yields one plain sentence for each."""

import calendar
import re
from collections.abc import Iterator
from itertools import product, starmap

from summaries.core.text.lang import en
from summaries.core.text.numbers import (
    BINDING_UNITS,
    CURRENCIES,
    Amount,
    Number,
    join_digits,
    numbers_in,
    stated_scale,
)
from workers.engine.text.punctuation import is_balanced, quotations_in
from workers.engine.text.tagging import Tag, is_common_word, tagged, words_of
from workers.engine.text.terms import terms_of

_MOST_COUNTED = 12  # a writer may count so many for itself, as in "three reasons", "3-0" or "2/3"
_SAME_START = 4  # letters, by which "Chinese" is found in "China"
_CALENDAR = (en.WEEKDAYS | en.MONTHS) - {"march", "may"}  # those two are verbs as well
_ISO_MONTH = re.compile(r"\b\d{4}-(0[1-9]|1[0-2])-\d\d")
_OMISSION = re.compile(r"\.\.\.|…|\[[^\[\]]*\]")
_NEVER_LAST = en.ARTICLES | en.COORDINATORS | en.SUBORDINATORS | {"its", "their", "than", "which"}


def faults_of(claim: str, source: str, question: str = "") -> tuple[str, ...]:
    """An answer may repeat the names in its question."""
    names = _name_faults(claim, f"{source} {question}")
    return tuple(dict.fromkeys([*number_faults(claim, source), *names, *quotation_faults(claim, source)]))


def number_faults(claim: str, source: str) -> list[str]:
    """Every figure is in the source, with the same scale and unit."""
    given = numbers_in(source) + numbers_in(join_digits(source))
    # A table gives its scale and its currency once, and then its figures bare.
    scale = stated_scale(source)
    currencies = {one for one in CURRENCIES if scale > 1 or one in source}
    for number in list(given):
        units = {one.unit for one in number.amounts if one.unit} or {"", *currencies}
        values = (
            {max(number.amounts).value, number.bare * scale} if scale > 1 else {max(number.amounts).value}
        )
        if scale > 1 or "" in units:
            given.append(number._replace(amounts=frozenset(starmap(Amount, product(values, units)))))
    return min((list(_unmatched(text, given)) for text in (claim, join_digits(claim))), key=len)


def calendar_faults(claim: str, source: str) -> Iterator[str]:
    """Every month and weekday is in the source. Those of another language must be in English notation."""
    given = {word.text.lower() for word in words_of(source, "en")}
    given |= {calendar.month_abbr[int(month)].lower() for month in _ISO_MONTH.findall(source)}
    for name in (word.text.lower() for word in words_of(claim, "en") if word.text.istitle()):
        if name in en.WEEKDAYS | en.MONTHS and given.isdisjoint((name, name[:3])):
            yield f"The name {name.title()} is not in the source."


def fragment_faults(claim: str) -> tuple[str, ...]:
    """It has no verb, or it stops inside a bracket or a phrase."""
    found = tagged(claim, "en")
    # The tagger takes "drops" for a noun, so a plural may be a verb too.
    has_verb = any(word.tag is Tag.VERB or word.text.endswith(("s", "ed")) for word in found)
    is_whole = has_verb and found[-1].text not in _NEVER_LAST and is_balanced(claim)
    return () if is_whole else ("It is not a whole sentence.",)


def _unmatched(claim: str, given: list[Number]) -> Iterator[str]:
    amounts = {amount for number in given for amount in number.amounts}
    for number in numbers_in(claim):
        is_count = number.amounts == {Amount(number.bare, "")} and number.bare in range(_MOST_COUNTED + 1)
        beside = claim[: number.start].split()[-1:] + claim[number.end :].split()[:1]
        if is_count and en.MONTHS.isdisjoint(one.lower().strip(".,") for one in beside):
            continue
        if any(_agree(ours, theirs) for ours in number.amounts for theirs in amounts):
            continue
        if near := next((other for other in reversed(given) if other.bare == number.bare), None):
            yield f"The source has {near.text}, not {number.text}."
        else:
            yield f"The figure {number.text} is not in the source."


def _agree(first: Amount, second: Amount) -> bool:
    units = {first.unit, second.unit}
    return first.value == second.value and (
        len(units) == 1 or ("" in units and units.isdisjoint(BINDING_UNITS))
    )


def _name_faults(claim: str, source: str) -> Iterator[str]:
    """Every name, day and month is in the source, in full or shortened."""
    given = words_of(source, "en")
    terms, written = {word.term for word in given}, {word.text.lower() for word in given}
    written |= {calendar.month_abbr[int(month)].lower() for month in _ISO_MONTH.findall(source)}
    initials = "".join(word.text[0] for word in given if word.text[0].isupper())  # "US" for "United States"
    starts = {word.text[:_SAME_START].lower() for word in given if word.text[0].isupper()}
    for word in words_of(claim, "en"):
        lower = word.text.lower()
        if word.term in terms or word.is_stop or lower in en.HONORIFICS or not lower.isalpha():
            continue
        is_inflected = lower not in _CALENDAR and not starts.isdisjoint((lower[:_SAME_START], lower[:-1]))
        if is_inflected or word.text.rstrip("s") in initials:
            continue
        if lower in en.MONTHS | en.WEEKDAYS and lower[:3] in written:
            continue
        if lower in _CALENDAR or (word.text[0].isupper() and not is_common_word(word.text)):
            yield f"The name {word.text} is not in the source."


def quotation_faults(claim: str, source: str) -> Iterator[str]:
    """What stands in quotation marks is in the source word for word."""
    given = f" {' '.join(terms_of(source))} "
    for quoted in (one.strip(" ,.") for one in quotations_in(claim)):
        parts = (" ".join(terms_of(part)) for part in _OMISSION.split(quoted))
        if any(part and f" {part} " not in given for part in parts):
            yield f"The quotation “{quoted}” is not in the source."
