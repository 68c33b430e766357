"""What two sequences share, in order, in near-linear time."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

_MOST_CELLS = 4_000**2  # an exact alignment takes time and memory for each pair of items
_ANCHOR_LENGTH = 3


class SharedRun(NamedTuple):
    old: int
    new: int
    size: int


def shared_runs(old: Sequence[str], new: Sequence[str]) -> list[SharedRun]:
    runs: list[SharedRun] = []
    for run in _runs(old, new, 0, 0):
        if runs and run.old - runs[-1].old == run.new - runs[-1].new == runs[-1].size:
            runs[-1] = runs[-1]._replace(size=runs[-1].size + run.size)
        else:
            runs.append(run)
    return runs


def shared_count(old: Sequence[str], new: Sequence[str]) -> int:
    if len(old) * len(new) <= _MOST_CELLS:
        return LCSseq.similarity(old, new)
    return sum(run.size for run in shared_runs(old, new))


def heaviest_rising(values: Sequence[int], weights: Sequence[int]) -> list[int]:
    """The indexes of the rising subsequence that weighs most. The values are distinct."""
    ends: list[int] = []  # of the best chains so far, which rise in `totals` too
    totals: list[int] = []
    lasts: list[int] = []
    before = []
    for index, (value, weight) in enumerate(zip(values, weights, strict=True)):
        at = bisect_left(ends, value)
        total = weight + (totals[at - 1] if at else 0)
        before.append(lasts[at - 1] if at else -1)
        beaten = slice(at, bisect_right(totals, total, at))
        ends[beaten], totals[beaten], lasts[beaten] = [value], [total], [index]
    chain, index = [], lasts[-1] if lasts else -1
    while index >= 0:
        chain.append(index)
        index = before[index]
    return chain[::-1]


def _runs(old: Sequence[str], new: Sequence[str], old_start: int, new_start: int) -> Iterator[SharedRun]:
    if len(old) * len(new) <= _MOST_CELLS:
        for block in LCSseq.editops(old, new).as_matching_blocks()[:-1]:
            yield SharedRun(old_start + block.a, new_start + block.b, block.size)
        return
    left = right = 0
    for next_left, next_right in [*_cuts(old, new), (len(old), len(new))]:
        yield from _runs(old[left:next_left], new[right:next_right], old_start + left, new_start + right)
        left, right = next_left, next_right


def _cuts(old: Sequence[str], new: Sequence[str]) -> list[tuple[int, int]]:
    """Where to part both: at phrases that each has once, or else in the middle."""
    in_new = _unique_phrases(new)
    places = [(at, in_new[phrase]) for phrase, at in _unique_phrases(old).items() if phrase in in_new]
    cuts = [places[index] for index in heaviest_rising([at for _, at in places], [1] * len(places))]
    # Cuts near the ends alone would leave the work nearly as large as it was.
    total = len(old) + len(new)
    if any(total < 10 * (left + right) < 9 * total for left, right in cuts):
        return cuts
    return [(len(old) // 2, len(new) // 2)]


def _unique_phrases(items: Sequence[str]) -> dict[tuple[str, ...], int]:
    places: dict[tuple[str, ...], int] = {}
    for at, phrase in enumerate(zip(*(items[skip:] for skip in range(_ANCHOR_LENGTH)), strict=False)):
        places[phrase] = -1 if phrase in places else at
    return {phrase: at for phrase, at in places.items() if at >= 0}
