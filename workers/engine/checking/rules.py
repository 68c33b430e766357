"""Faults that need no model to find. Each rule yields one plain sentence for each."""

import calendar
import re
from collections.abc import Iterator
from itertools import product, starmap

from wordfreq import zipf_frequency

from workers.engine.text.lang import en, words
from workers.engine.text.numbers import (
    BINDING_UNITS,
    CURRENCIES,
    Amount,
    Number,
    join_digits,
    numbers_in,
    stated_scale,
)
from workers.engine.text.punctuation import is_balanced, quotations_in
from workers.engine.text.qualifiers import CONDITION, qualifier
from workers.engine.text.tagging import Tag, tagged, words_of
from workers.engine.text.terms import content_terms, terms_of

_SELDOM_FIGURES = {"one", "first", "second"}
_RARE = 3.0  # on the Zipf scale: once in a million words
_CALENDAR = (en.WEEKDAYS | en.MONTHS) - {"march", "may"}  # those two are verbs as well
_ISO_MONTH = re.compile(r"\b\d{4}-(0[1-9]|1[0-2])-\d\d")
_OMISSION = re.compile(r"\.\.\.|…|\[[^\[\]]*\]")
_NEVER_LAST = en.ARTICLES | en.COORDINATORS | en.SUBORDINATORS | {"its", "their", "than", "which"}
_CLOSE = 0.9  # the share of its content words that a claim takes from one sentence
_HOPES = words("should could expected_to likely_to hope_to hopes_to")
_DOUBTS = en.ALLEGATIONS | en.HEDGES | _HOPES
_REPORTED = words("said says claim claims claimed charged charges allegations believed suspicion")
_MODAL = words("can would must expected expects hopes likely suggests suggested recommends recommended")
# Each kind, the words that may stand in for it, and whether it governs more than the next word.
_QUALIFIERS = (
    (CONDITION, qualifier(en.CONDITIONS | words("whether when once provided without")), True),
    (qualifier(en.ALLEGATIONS), qualifier(_DOUBTS | _REPORTED), True),
    (qualifier(en.HEDGES | _HOPES), qualifier(_DOUBTS | _MODAL), False),
)
_NOMINAL = (Tag.NOUN, Tag.ADJECTIVE)
_FRAGMENT = "It is not a whole sentence."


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


def fragment_faults(claim: str, source: str) -> tuple[str, ...]:
    """It has no verb, or it stops inside a bracket or a phrase."""
    found = tagged(claim, "en")
    # The tagger takes "drops" for a noun, so a plural may be a verb too.
    has_verb = any(word.tag is Tag.VERB or word.text.endswith(("s", "ed")) for word in found)
    if not has_verb or found[-1].text in _NEVER_LAST or not is_balanced(claim):
        return (_FRAGMENT,)
    # As in "the revised flight", where the source has only "the revised flight manual".
    ending = re.escape(claim[found[-2:][0].start : found[-1].end])
    following = [tagged(word, "en") for word in re.findall(rf"\b{ending}\b( [a-z]+)?", source)]
    is_cut = following and all(word and word[0].tag in _NOMINAL and not word[0].is_stop for word in following)
    return (_FRAGMENT,) if is_cut and found[-1].tag in _NOMINAL else ()


def qualifier_faults(claim: str, main: str) -> tuple[str, ...]:
    """It keeps its main source's "if", "alleged" or "should". Entailment models overlook their loss."""
    content = content_terms(terms_of(claim))
    if len(content.intersection(terms_of(main))) < _CLOSE * len(content):
        return ()
    faults = []
    for qualifiers, stand_ins, governs_all in _QUALIFIERS:
        for found in [] if stand_ins.search(claim) else qualifiers.finditer(main):
            after = [term for term in terms_of(main[found.end() :]) if content_terms([term])]
            if found[0] == "May":  # the month
                continue
            if governs_all or (after and after[0] in content):
                faults.append(f"It leaves out the source's “{found[0].lower()}”.")
    return tuple(faults[:1])


def _unmatched(claim: str, given: list[Number]) -> Iterator[str]:
    amounts = {amount for number in given for amount in number.amounts}
    for number in numbers_in(claim):
        if number.text.lower() in _SELDOM_FIGURES:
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
    for place, word in enumerate(words_of(claim, "en")):
        lower = word.text.lower()
        if word.term in terms or word.is_stop or lower in en.HONORIFICS or not lower.isalpha():
            continue
        if word.text in initials or (lower in en.MONTHS | en.WEEKDAYS and lower[:3] in written):
            continue
        is_name = word.text[0].isupper() and (place > 0 or zipf_frequency(lower, "en") < _RARE)
        if is_name or lower in _CALENDAR:
            yield f"The name {word.text} is not in the source."


def quotation_faults(claim: str, source: str) -> Iterator[str]:
    """What stands in quotation marks is in the source word for word."""
    given = f" {' '.join(terms_of(source))} "
    for quoted in (one.strip(" ,.") for one in quotations_in(claim)):
        parts = (" ".join(terms_of(part)) for part in _OMISSION.split(quoted))
        if any(part and f" {part} " not in given for part in parts):
            yield f"The quotation “{quoted}” is not in the source."
