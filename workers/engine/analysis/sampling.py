"""What keeps the cost of keywords and topics bounded, however long the text."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import TypeVar

T = TypeVar("T")


def spread(items: Sequence[T], size_of: Callable[[T], int], most: int, run: int = 1) -> list[T]:
    """All the items if their sizes fit in `most`, or else runs of them from all through that about do."""
    sizes = list(map(size_of, items))
    share = min(1.0, most / max(1, sum(sizes)))
    passed = [0, *accumulate(sizes)]
    kept: list[T] = []
    taken = 0
    for start in range(0, len(items), run):
        if taken <= passed[start] * share:
            kept += items[start : start + run]
            taken += sum(sizes[start : start + run])
    return kept
