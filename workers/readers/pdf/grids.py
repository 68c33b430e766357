"""Ruled tables: the cells that a page's lines enclose."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .drawing import Rect

_TOUCHING = 3.0  # points
_MOST_RULES = 3_000  # a page with more is a drawing
_MOST_CELLS = 5_000


@dataclass(frozen=True)
class Grid:
    across: Sequence[Rect]
    down: Sequence[Rect]
    has_drawn_columns: bool = True

    @cached_property
    def xs(self) -> list[float]:
        """Many tables have no outer rules at their sides."""
        ends = [min(rule.left for rule in self.across), max(rule.right for rule in self.across)]
        return _distinct([*ends, *(rule.left for rule in self.down)])

    @cached_property
    def ys(self) -> list[float]:
        """From the top, negated so that they rise."""
        ends = [-max(rule.top for rule in self.down), -min(rule.bottom for rule in self.down)]
        return _distinct([*ends, *(-rule.top for rule in self.across)])

    @cached_property
    def cells(self) -> list[list[tuple[int, int]]]:
        """For each row and column, the first row and column of the cell that covers it."""
        xs, ys = np.array(self.xs), np.array(self.ys)
        middles_x, middles_y = (xs[1:] + xs[:-1]) / 2, (ys[1:] + ys[:-1]) / 2
        has_left, has_top = np.zeros((2, len(ys), len(xs)), dtype=bool)
        for rule in self.down:
            has_left[:-1, np.abs(xs - rule.left).argmin()] |= (-rule.top < middles_y) & (
                middles_y < -rule.bottom
            )
        for rule in self.across:
            has_top[np.abs(ys + rule.top).argmin(), :-1] |= (rule.left < middles_x) & (middles_x < rule.right)
        cells: list[list[tuple[int, int]]] = []
        for row in range(len(ys) - 1):
            cells.append([])
            for column in range(len(xs) - 1):
                if column and not has_left[row, column]:
                    cells[row].append(cells[row][-1])
                else:
                    cells[row].append(
                        cells[row - 1][column] if row and not has_top[row, column] else (row, column)
                    )
        return cells

    def cell_at(self, x: float, y: float) -> tuple[int, int] | None:
        row, column = bisect_right(self.ys, -y) - 1, bisect_right(self.xs, x) - 1
        return (
            self.cells[row][column]
            if 0 <= row < len(self.ys) - 1 and 0 <= column < len(self.xs) - 1
            else None
        )


def find_grids(rules: Sequence[Rect]) -> Iterator[Grid]:
    if not 3 < len(rules) <= _MOST_RULES:
        return
    left, bottom, right, top = np.array(rules).T
    overlaps = (left[:, None] <= right + _TOUCHING) & (bottom[:, None] <= top + _TOUCHING)
    touches, unseen = overlaps & overlaps.T, np.ones(len(rules), dtype=bool)
    while unseen.any():
        newest = np.arange(len(rules)) == unseen.argmax()
        members = []
        while newest.any():
            members += [rules[index] for index in np.flatnonzero(newest).tolist()]
            unseen &= ~newest
            newest = touches[newest].any(axis=0) & unseen
        grid = Grid(
            [one for one in members if one.width > one.height],
            [one for one in members if one.width < one.height],
        )
        if (
            grid.across
            and grid.down
            and min(len(grid.xs), len(grid.ys)) > 2
            and len(grid.xs) * len(grid.ys) <= _MOST_CELLS
        ):
            yield grid


def _distinct(places: list[float]) -> list[float]:
    distinct: list[float] = []
    for place in sorted(places):
        if not distinct or place - distinct[-1] > 2 * _TOUCHING:
            distinct.append(place)
    return distinct
