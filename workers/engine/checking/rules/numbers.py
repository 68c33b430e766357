"""Every figure is in the source, with the same scale and unit."""

from collections.abc import Iterator

from workers.engine.checking.alignment import Alignment
from workers.engine.text.numbers import BINDING_UNITS, Figure, Reading, close_up, figures_in

_SELDOM_FIGURES = {"one", "first", "second"}


def faults(alignment: Alignment) -> Iterator[str]:
    source = " ".join(alignment.evidence)
    given = figures_in(source) + figures_in(close_up(source))
    claim = alignment.claim_text
    as_written, closed_up = (list(_unmatched(text, given)) for text in (claim, close_up(claim)))
    yield from closed_up if len(closed_up) < len(as_written) else as_written


def _unmatched(claim: str, given: list[Figure]) -> Iterator[str]:
    readings = {reading for figure in given for reading in figure.readings}
    for figure in figures_in(claim):
        if figure.text.lower() in _SELDOM_FIGURES:
            continue
        if any(_agree(ours, theirs) for ours in figure.readings for theirs in readings):
            continue
        if near := next((other for other in reversed(given) if other.number == figure.number), None):
            yield f"The source has {near.text}, not {figure.text}."
        else:
            yield f"The figure {figure.text} is not in the source."


def _agree(first: Reading, second: Reading) -> bool:
    units = {first.unit, second.unit}
    return first.value == second.value and (
        len(units) == 1 or ("" in units and units.isdisjoint(BINDING_UNITS))
    )
