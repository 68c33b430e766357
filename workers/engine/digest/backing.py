"""Which other sources say what a sentence says. A missed one costs less than a wrong one."""

from collections.abc import Callable, Collection, Iterator

from summaries.core.summary import Source
from workers.engine.digest.quantities import TOLLS, Quantity
from workers.engine.digest.statements import Statement, Statements
from workers.engine.digest.wording import are_opposed

_SAYS_IT = 0.7  # share of the sentence's terms
_WITH_SAME_TOLL = 0.35
_SAYS_MOST = 0.45  # enough for a sentence not to be called new
_FEW_TERMS = 6  # with no more than these, one missing word changes what is said
_STRICTER = 0.15

Paraphrases = Callable[[Statement, list[Statement]], list[Statement]]


def backing(
    statement: Statement, statements: Statements, paraphrases: Paraphrases | None = None
) -> tuple[Source, ...]:
    own = statement.sentence.source
    found = {statements.source_id(own): own}
    for other in _saying(statement, statements, _SAYS_IT):
        found.setdefault(statements.source_id(other.sentence.source), other.sentence.source)
    if paraphrases:
        near = [
            other
            for other in _saying(statement, statements, _SAYS_MOST, stricter=0)
            if statements.source_id(other.sentence.source) not in found
        ]
        for other in paraphrases(statement, near):
            found.setdefault(statements.source_id(other.sentence.source), other.sentence.source)
    _, *others = found.values()
    return (own, *sorted(others, key=lambda source: (source.document, source.start)))


def was_said(statement: Statement, statements: Statements, documents: Collection[int]) -> bool:
    return any(other.document in documents for other in _saying(statement, statements, _SAYS_MOST))


def _saying(
    statement: Statement, statements: Statements, least: float, stricter: float = _STRICTER
) -> Iterator[Statement]:
    tolls = _tolls(statement)
    for other, share in statements.holding(statement, _WITH_SAME_TOLL if tolls else least):
        if tolls:
            if not tolls & _tolls(other):
                continue
            needed = _WITH_SAME_TOLL if tolls <= _tolls(other) else least
        else:
            needed = least + stricter * (len(statement.terms) <= _FEW_TERMS)
        # Shared names show only that the subject is the same.
        said = statement.terms - statement.names
        says_it = bool(tolls) or len(said & other.terms) >= len(said) / 2
        if share >= needed and says_it and not _conflict(statement, other):
            yield other


def _tolls(statement: Statement) -> set[tuple[str, object]]:
    return {(q.measure, q.value) for q in statement.quantities if q.measure in TOLLS - {"magnitude"}}


def _conflict(ours: Statement, theirs: Statement) -> bool:
    has_other_figures = bool(ours.numbers - theirs.numbers and theirs.numbers - ours.numbers)
    lacks_the_figures = bool(ours.quantities) and not ours.numbers & theirs.numbers and bool(ours.numbers)
    missing_names = ours.names - theirs.terms
    has_other_names = len(missing_names) >= len(ours.names) / 2 > 0 and bool(theirs.names - ours.terms)
    return (
        (has_other_figures and not _tolls(ours) & _tolls(theirs))
        or lacks_the_figures
        or has_other_names
        or any(contradicts(quantity, theirs) for quantity in ours.quantities)
        or are_opposed(ours.text, theirs.text)
    )


def contradicts(quantity: Quantity, other: Statement) -> bool:
    values = {q.value for q in other.quantities if q.measure == quantity.measure}
    return bool(values) and quantity.value not in values
