"""Where sources give different figures for the same thing."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from decimal import Decimal

from summaries.core.summary import Figure, Source
from workers.engine.cached import cached_property
from workers.engine.digest.events import Events
from workers.engine.digest.quantities import TOLLS, Quantity
from workers.engine.digest.statements import OPENING, Statement, Statements
from workers.engine.digest.wording import are_opposed, dates_in, listed

Dispute = tuple[Figure, ...]
Mention = tuple[Statement, Quantity]

_SAME_WORDING = 0.7  # share of terms that must match, to compare figures other than tolls
_ROUNDING = Decimal("0.05")


class Disputes:
    def __init__(self, statements: Statements) -> None:
        self._statements, self._events = statements, Events(statements)

    def of(self, statement: Statement) -> tuple[Dispute, ...]:
        found = (self._dispute(statement, quantity) for quantity in statement.quantities)
        return tuple(dict.fromkeys(dispute for dispute in found if len(dispute) > 1))

    def notes(self, shown: Iterable[Statement], earlier: Collection[int]) -> list[str]:
        """Notes on the disputes in `shown`, and on the main tolls even if the summary omits them."""
        mentions = [(statement, quantity) for statement in shown for quantity in statement.quantities]
        for tolls in self._tolls.values():
            mentions += [mention for mention in tolls if mention[0].sentence.place < OPENING][:1]
        notes = []
        told: dict[str, set[Source]] = defaultdict(set)
        for statement, quantity in mentions:
            dispute = self._dispute(statement, quantity)
            # Report a dispute once, not for each sentence that takes part in it.
            known = told[quantity.measure]
            if len(dispute) > 1 and any(known.isdisjoint(figure.sources) for figure in dispute):
                notes.append(_note_on(dispute, earlier))
                known.update(source for figure in dispute for source in figure.sources)
        return notes

    def is_given(self, quantity: Quantity, documents: Collection[int]) -> bool:
        """Whether any of these documents has this toll."""
        return any(
            other.document in documents and theirs.value == quantity.value
            for other, theirs in self._tolls.get(quantity.measure, ())
        )

    @cached_property
    def _tolls(self) -> dict[str, list[Mention]]:
        tolls = defaultdict(list)
        for statement in self._statements.all:
            for quantity in statement.quantities:
                if quantity.measure in TOLLS:
                    tolls[quantity.measure].append((statement, quantity))
        return tolls

    def _dispute(self, statement: Statement, quantity: Quantity) -> Dispute:
        if _is_one_of_several(statement, quantity):
            return ()
        # Use only each document's first comparable figure. Later ones are mostly subtotals or other events.
        first: dict[int, Mention] = {}
        for other, theirs in self._comparable(statement, quantity):
            first.setdefault(other.document, (other, theirs))
        if first.pop(statement.document, (statement, quantity))[1].value != quantity.value:
            return ()
        texts: dict[Decimal, str] = {}
        sources: dict[Decimal, dict[object, Source]] = defaultdict(dict)
        for other, theirs in [(statement, quantity), *first.values()]:
            if not _rounds(quantity, theirs) and not _rounds(theirs, quantity):
                texts.setdefault(theirs.value, other.text[theirs.start : theirs.end])
                sources[theirs.value].setdefault(
                    self._statements.source_id(other.sentence.source), other.sentence.source
                )
        return tuple(Figure(text, tuple(sources[value].values())) for value, text in texts.items())

    def _comparable(self, statement: Statement, quantity: Quantity) -> Iterator[Mention]:
        if quantity.measure in TOLLS:
            for other, theirs in self._tolls.get(quantity.measure, ()):
                if not _is_one_of_several(other, theirs) and self._events.match(
                    statement, quantity, other, theirs
                ):
                    yield other, theirs
            return
        for other, _ in self._statements.holding(statement, _SAME_WORDING):
            alike = [theirs for theirs in other.quantities if theirs.measure == quantity.measure]
            if len(alike) == 1 and not self._is_row(other) and _differ_only_in_figures(statement, other):
                yield other, alike[0]

    def _is_row(self, statement: Statement) -> bool:
        """Table rows never dispute each other: two reviewers can both be right about their battery life."""
        return self._statements.corpus.documents[statement.document].holds_comments


def _note_on(dispute: Dispute, earlier: Collection[int]) -> str:
    parts = []
    for figure in dispute:
        documents = {source.document for source in figure.sources}
        new = "; new" if earlier and documents.isdisjoint(earlier) else ""
        parts.append(f"“{figure.text}” (document{'s' * (len(documents) > 1)} {listed(documents)}{new})")
    return f"Sources differ: {'; '.join(parts)}."


def _is_one_of_several(statement: Statement, quantity: Quantity) -> bool:
    """Whether the sentence has several values for this measure: "4 died in Leon and 9 died in Granada"."""
    return len({q.value for q in statement.quantities if q[:2] == quantity[:2]}) > 1


def _rounds(rough: Quantity, exact: Quantity) -> bool:
    """Whether `rough` is a rounding of `exact`, as "nearly 300" is of 298."""
    is_round = rough.is_rough and rough.value % 100 == 0
    return is_round and 0 < abs(rough.value - exact.value) <= _ROUNDING * rough.value


def _differ_only_in_figures(ours: Statement, theirs: Statement) -> bool:
    def occasion(statement: Statement) -> tuple[object, ...]:
        return dates_in(statement.text), statement.numbers - {q.value for q in statement.quantities}

    return (
        len(ours.terms & theirs.terms) >= max(3, _SAME_WORDING * len(theirs.terms))
        and (ours.names <= theirs.terms or theirs.names <= ours.terms)
        and occasion(ours) == occasion(theirs)
        and not are_opposed(ours.text, theirs.text)
    )
