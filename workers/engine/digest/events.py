"""Whether two tolls (counts of the dead, injured and so on) refer to the same event, place and time."""

import re
from collections import defaultdict
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from workers.engine.digest.quantities import TOLLS, Quantity
from workers.engine.digest.statements import OPENING, Statement, Statements
from workers.engine.digest.wording import chinese_names, events_in, names_in
from workers.engine.text.language import has_unspaced
from workers.engine.text.terms import terms_of

_ALIKE = 0.4  # share of the shorter sentence's terms
_SAME_STORY = 0.15  # share of the shorter opening's terms
_RUNNING_TOLL = re.compile(r"\btoll\b|\bnumber of\b|人数", re.IGNORECASE)
_PLACE = re.compile(r"\b(?:[Ii]n|at|near|across) (?:[a-z]+ ){0,4}?((?:[A-Z][\w'’-]+ ?)+)")
_YEAR = re.compile(r"(?<![\d,.$])(?:1[89]|20)\d\d(?![\d,]\d|\d| (?:people|homes)|[人名])")
_APART = re.compile(
    r"\b(?:last (?:year|month)|(?:years?|months?|decades?) (?:ago|earlier)|(?:this|a|each|every|per) year|"
    r"since|annual(?:ly)?|(?:every|per|a) day|alone|"
    r"another (?:\w+ )?(?:earthquake|quake|blast|explosion|fire|crash)|"
    r"separate|unrelated|elsewhere|previous)\b|去年|年前|今年以来|每年|另一起",
    re.IGNORECASE,
)
_SUBGROUPS = frozenset(
    terms_of("children women men firefighters rescuers police officers foreigners tourists")
)
_SUBGROUPS |= {"儿童", "学生", "消防员", "妇女"}


class Event(NamedTuple):
    kinds: frozenset[str]
    places: frozenset[str]  # named with the toll
    years: frozenset[str]
    is_apart: bool  # the toll is for another time or event, or is a subtotal
    is_main: bool  # the first such toll of its document, and in its opening
    is_central: bool  # the main toll, a running total, or the only one in its document


class Events:
    def __init__(self, statements: Statements) -> None:
        self._statements = statements
        self._opening = cache(self._read_opening)
        self._tolls = cache(self._read_tolls)
        self._of = cache(self._read)

    def match(self, ours: Statement, our: Quantity, theirs: Statement, their: Quantity) -> bool:
        a, b = self._of(ours, our), self._of(theirs, their)
        if a.is_apart or b.is_apart or _clash(a.kinds, b.kinds) or _clash(a.years, b.years):
            return False
        if a.years != b.years and not (a if a.years else b).is_main:
            return False
        if our.who != their.who:
            particular, event = (our, a) if our.who else (their, b)
            if (our.who and their.who) or particular.who in _SUBGROUPS or not event.is_main:
                return False
        is_central = a.is_central and b.is_central
        if has_unspaced(ours.text) != has_unspaced(theirs.text):
            return is_central and bool(a.kinds & b.kinds)
        if not is_central and not _are_alike(ours, theirs):
            return False
        return self._same_story(ours, theirs, bool(a.kinds & b.kinds)) and self._same_place(
            ours, a, theirs, b
        )

    def _same_story(self, ours: Statement, theirs: Statement, same_event: bool) -> bool:
        (our_terms, our_names), (their_terms, their_names) = map(
            self._opening, (ours.document, theirs.document)
        )
        if our_names and their_names and not (our_names & their_terms or their_names & our_terms):
            return False
        shared, fewer = len(our_terms & their_terms), min(len(our_terms), len(their_terms))
        if same_event:
            return (
                shared >= _SAME_STORY * fewer
                or bool(our_names & their_names)
                or not (our_names or their_names)
            )
        return shared >= max(min(3, fewer), 2 * _SAME_STORY * fewer)

    def _same_place(self, ours: Statement, a: Event, theirs: Statement, b: Event) -> bool:
        if a.places & b.places or (
            not (a.places and b.places) and _are_alike(ours, theirs) and a.is_main and b.is_main
        ):
            return True
        if a.places and b.places and not (a.is_main and b.is_main):
            return False
        # If the sentences share no place, each named place must appear in the other document's opening.
        known = [
            bool(event.places & self._opening(other.document)[0]) or not self._opening(other.document)[1]
            for event, other in ((a, theirs), (b, ours))
            if event.places
        ]
        if a.places and b.places:
            # Assume a town and its country, unless a document gives a separate toll for the other's place.
            return all(known) and not (
                self._has_toll_in(ours, b.places) or self._has_toll_in(theirs, a.places)
            )
        return all(known) and all(event.is_main for event in (a, b) if event.places)

    def _has_toll_in(self, statement: Statement, places: frozenset[str]) -> bool:
        opening = self._statements.in_document(statement.document)[: 2 * OPENING]
        values = {quantity.value for quantity in statement.quantities}
        return any(
            quantity.measure in TOLLS
            and quantity.value not in values
            and places & _places(other.text, quantity)
            for other in opening
            for quantity in other.quantities
        )

    def _read(self, statement: Statement, quantity: Quantity) -> Event:
        text, opening = statement.text, self._statements.in_document(statement.document)[:OPENING]
        first = next((s for s in opening if any(q.measure == quantity.measure for q in s.quantities)), None)
        is_main = first is not None and first.sentence == statement.sentence
        is_only = len(self._tolls(statement.document)[quantity.measure]) == 1
        is_plain = is_only and statement.names <= self._opening(statement.document)[0]
        return Event(
            events_in(text) or events_in(" ".join(s.text for s in opening)),
            _places(text, quantity),
            frozenset(_YEAR.findall(text)) - {str(q.value) for q in statement.quantities},
            bool(_APART.search(text)) or _is_aftershock(text, quantity),
            is_main,
            is_main or is_plain or bool(_RUNNING_TOLL.search(text[quantity.start : quantity.end])),
        )

    def _read_tolls(self, position: int) -> dict[str, set[Decimal]]:
        values = defaultdict(set)
        for statement in self._statements.in_document(position):
            for quantity in statement.quantities:
                values[quantity.measure].add(quantity.value)
        return values

    def _read_opening(self, position: int) -> tuple[frozenset[str], frozenset[str]]:
        """The terms of a document's opening, and the names among them."""
        opening = self._statements.in_document(position)[:OPENING]
        names = (chinese_names(s.text) if has_unspaced(s.text) else s.names for s in opening)
        return frozenset().union(*(s.terms for s in opening)), frozenset().union(*names)


def _places(text: str, quantity: Quantity) -> frozenset[str]:
    """The place named next after the toll or, failing that, before it."""
    if has_unspaced(text):
        return chinese_names(text[: quantity.start])
    found = [(m.start(), names_in(f"in {m[1]}")) for m in _PLACE.finditer(text)]
    later = [names for start, names in found if names and start >= quantity.start]
    return later[0] if later else frozenset().union(*(names for _, names in found))


def _is_aftershock(text: str, quantity: Quantity) -> bool:
    return quantity.measure == "magnitude" and bool(re.search("aftershock|余震", text, re.IGNORECASE))


def _are_alike(ours: Statement, theirs: Statement) -> bool:
    """Whether two sentences share enough wording, with no conflicting names, to be about one event."""
    fewer = min(len(ours.terms), len(theirs.terms))
    has_other_names = (
        bool(ours.names - theirs.terms and theirs.names - ours.terms) and not ours.names & theirs.names
    )
    return len(ours.terms & theirs.terms) >= _ALIKE * fewer and not has_other_names


def _clash(first: frozenset[str], second: frozenset[str]) -> bool:
    return bool(first and second and not first & second)
