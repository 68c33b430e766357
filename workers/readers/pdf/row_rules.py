"""Tables that are ruled only across. The rules give the rows, and the gaps in the text give the columns."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, pairwise
from statistics import median
from typing import NamedTuple

from .drawing import Rect
from .grids import Grid
from .layout import Box, Line, Page, group_rows
from .tables import plain_columns

_TOUCHING = 3.0  # points
_SHORTEST_RULE = 100
_MOST_RULES = 3_000  # a page with more is a drawing


class _Band(NamedTuple):
    top: float
    bottom: float
    lines: list[Line]

    @property
    def rows_of_cells(self) -> list[list[Line]]:
        return [row for row in group_rows(self.lines) if len(row) > 1]


def add_row_ruled_grids(page: Page, rules: Sequence[Box], grids: list[Grid]) -> None:
    """Adds each such table to `grids`, and tells its lines their cells."""
    for left, right, heights in _stacks(rules):
        free = [
            line
            for line in page.lines
            if not line.spans[0].cell and left < (line.left + line.right) / 2 < right
        ]
        for choices in _tables(free, heights):
            if grid := next(filter(None, (_grid(bands, left, right) for bands in choices)), None):
                for line in chain.from_iterable(band.lines for band in choices[0]):
                    if cell := grid.cell_at(line.left + 1, -_height(line)):
                        for span in line.spans:
                            span.cell = (len(grids), *cell)
                grids.append(grid)


def _height(line: Line) -> float:
    return line.baseline - 0.3 * line.size


def _stacks(rules: Sequence[Box]) -> Iterator[tuple[float, float, list[float]]]:
    """The ends and the heights of equal rules, one above another. Each may be drawn cell by cell."""
    across = (rule for rule in rules[:_MOST_RULES] if rule[2] - rule[0] > rule[3] - rule[1])
    whole: list[tuple[int, float, float]] = []
    for y, left, right in sorted(
        (round((top + bottom) / 2), left, right) for left, top, right, bottom in across
    ):
        if whole and whole[-1][0] == y and left <= whole[-1][2] + _TOUCHING:
            whole[-1] = (y, whole[-1][1], max(right, whole[-1][2]))
        else:
            whole.append((y, left, right))
    stacks: dict[tuple[float, float], list[float]] = defaultdict(list)
    for y, left, right in whole:
        if right - left > _SHORTEST_RULE:
            same = (ends for ends in stacks if abs(ends[0] - left) + abs(ends[1] - right) < 2 * _TOUCHING)
            heights = stacks[next(same, (left, right))]
            heights += [y] * (not heights or y - heights[-1] > 2 * _TOUCHING)
    return ((*ends, heights) for ends, heights in stacks.items() if len(heights) > 1)


def _tables(lines: list[Line], heights: list[float]) -> Iterator[list[list[_Band]]]:
    """For each run of bands that hold cells, the bands that its table may have, the fullest choice first."""
    lines = sorted(lines, key=_height)
    levels = list(map(_height, lines))
    bands = [
        _Band(top, bottom, lines[bisect_left(levels, top) : bisect_left(levels, bottom)])
        for top, bottom in pairwise([0, *heights, math.inf])
    ]
    usual = median([one.bottom - one.top for one in bands[1:-1] if one.rows_of_cells] or [0])
    for is_table, run in groupby(range(1, len(bands) - 1), lambda at: _is_in_table(bands[at], usual)):
        if is_table and (ruled := [at for at in run if bands[at].rows_of_cells]):
            before, *inner, after = bands[ruled[0] - 1 : ruled[-1] + 2]
            # The first and the last row may have a rule on one side only.
            first = _outer(inner[0].top, group_rows(before.lines)[::-1])
            last = _outer(inner[-1].bottom, group_rows(after.lines))
            yield [first + inner + last, first + inner, inner + last, inner]


def _is_in_table(band: _Band, usual_height: float) -> bool:
    """Not so the prose between two tables. A line by itself, in a low band, names a group of rows."""
    rows, height = group_rows(band.lines), band.bottom - band.top
    if cells := band.rows_of_cells:
        has_prose = any(_runs_across(row, cells[0]) for row in rows)
        return not has_prose and height < (2.5 * len(rows) + 2) * rows[0][0].size
    return len(rows) == 1 and height < min(1.3 * usual_height, 3 * rows[0][0].size)


def _runs_across(row: list[Line], cells: list[Line]) -> bool:
    return any(row[0].left < cell.left - cell.size and row[0].right > cell.right for cell in cells[1:])


def _outer(rule: float, rows: list[list[Line]]) -> list[_Band]:
    """The row beyond an outermost rule, with the lines that its cells wrap to."""
    taken: list[Line] = []
    for row in rows:
        distance = abs(_height(row[0]) - (_height(taken[-1]) if taken else rule)) / row[0].size
        if distance > (1.4 if taken else 2.2) or _runs_across(row, rows[0]):
            break
        taken += row
    edges = [rule, *(_height(line) + side for line in taken for side in (-1, 1))]
    band = _Band(min(edges), max(edges), taken)
    return [band] if band.rows_of_cells else []


def _grid(bands: list[_Band], left: float, right: float) -> Grid | None:
    rows = [row for band in bands if band.rows_of_cells for row in group_rows(band.lines)]
    rows.sort(key=len, reverse=True)  # the header's first line may be only that of one cell that wraps
    if len(bands) < 2 or len(columns := plain_columns(rows)) < 2:
        return None
    sizes = [line.size for line in chain(*rows)]
    if max(sizes) > 1.6 * median(sizes):  # a masthead
        return None
    gutters = [min(line.left for line in column) - 1 for column in columns[1:]]
    left = min(left, *(line.left for line in columns[0]))
    heights = [bands[0].top, *(band.bottom for band in bands)]
    return Grid(
        [Rect(left, -y, right, -y) for y in heights],
        [Rect(x, -heights[-1], x, -heights[0]) for x in gutters],
        has_drawn_columns=False,
    )
