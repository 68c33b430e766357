"""Every figure is in the source, with the same scale and unit."""

from collections.abc import Iterator

from workers.engine.checking.alignment import Alignment
from workers.engine.text.numbers import BINDING_UNITS, Amount, Number, join_digits, numbers_in

_SELDOM_FIGURES = {"one", "first", "second"}


def faults(alignment: Alignment) -> Iterator[str]:
    source = " ".join(alignment.evidence)
    given = numbers_in(source) + numbers_in(join_digits(source))
    claim = alignment.claim_text
    as_written, closed_up = (list(_unmatched(text, given)) for text in (claim, join_digits(claim)))
    yield from closed_up if len(closed_up) < len(as_written) else as_written


def _unmatched(claim: str, given: list[Number]) -> Iterator[str]:
    amounts = {amount for figure in given for amount in figure.amounts}
    for figure in numbers_in(claim):
        if figure.text.lower() in _SELDOM_FIGURES:
            continue
        if any(_agree(ours, theirs) for ours in figure.amounts for theirs in amounts):
            continue
        if near := next((other for other in reversed(given) if other.bare == figure.bare), None):
            yield f"The source has {near.text}, not {figure.text}."
        else:
            yield f"The figure {figure.text} is not in the source."


def _agree(first: Amount, second: Amount) -> bool:
    units = {first.unit, second.unit}
    return first.value == second.value and (
        len(units) == 1 or ("" in units and units.isdisjoint(BINDING_UNITS))
    )
