"""Parts the tables that stand side by side on a sheet. An empty column may also be a margin within one."""

import re
from bisect import bisect_right
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from workers.engine.text.tables import YEAR
from workers.readers.sheet_lines import NO_VALUE, Line, is_figure

Column = dict[int, str]  # by row

_TOTAL = re.compile(r"total|\bsum|gesamt|合计|总计", re.IGNORECASE)


def sides_of(lines: list[Line]) -> list[list[Line]]:
    edges = _edges(lines)
    if not edges:
        return [lines]
    sides: list[list[Line]] = [[] for _ in range(len(edges) + 1)]
    for line in lines:
        cells: dict[int, dict[int, str]] = defaultdict(dict)
        for at, text in line.cells.items():
            cells[bisect_right(edges, at)][at] = text
        for side, own in cells.items():
            sides[side].append(replace(line, cells=own))
    return sides


def _edges(lines: list[Line]) -> list[int]:
    """The first column of each table but the leftmost."""
    columns: dict[int, Column] = defaultdict(dict)
    for line in lines:
        for at, text in line.cells.items() if len(line.cells) > 1 else ():  # a title may stand anywhere
            columns[at][line.number] = text
    runs: list[list[int]] = []
    for at in sorted(columns):
        if at - 1 not in columns:
            runs.append([])
        runs[-1].append(at)
    edges: list[int] = []
    left: list[Column] = []
    filled: set[int] = set()  # the rows of `left`
    for run in runs:
        right = [columns[at] for at in run]
        if len(left) > 1 and _stands_apart(left, filled, right):
            edges.append(run[0])
            left, filled = [], set()
        for index, (column, after) in enumerate(pairwise([*right, {}])):
            if index and len(left) > 1 and after and _begins_again(left, column, after):
                edges.append(run[index])
                left, filled = [], set()
            left.append(column)
            filled.update(column)
    return edges


def _stands_apart(left: list[Column], filled: set[int], right: list[Column]) -> bool:
    """After an empty column. A table has labels of its own, where more columns of one have only values."""
    top, heading = next(iter(right[0].items()))
    if len(right) == 1:  # a remark in the margin, unless it has a header
        is_headed = top <= min(left[-1]) and Line(top, {0: heading}).could_head
        return not is_headed and not any(map(is_figure, right[0].values()))
    alone = [text for row, text in right[0].items() if row not in filled and is_figure(text)]
    return _holds_labels(right[0]) or len(alone) > 1 or left[0].get(top) == heading


def _begins_again(left: list[Column], labels: Column, values: Column) -> bool:
    """With no empty column between. The header repeats, or two full tables end in different rows."""
    top = next(iter(labels))
    if not _holds_labels(labels):
        return False
    if left[0].get(top) == labels[top] and left[1].get(top) == values.get(top) and len(labels) > 1:
        return left[0].get(top) != left[1].get(top)
    if not (_holds_figures(left[-1]) and _holds_figures(values) and _holds_labels(left[0])):
        return False
    if len(left) == 2 and left[1].get(top) == values.get(top) and not is_figure(values.get(top, "0")):
        return True
    if any(len(one) != max(one) - min(one) + 1 for one in (left[0], labels)):
        return False
    shorter, longer = sorted((left[0], labels), key=max)
    end = max(shorter)
    beyond = [text for row, text in longer.items() if row > end]
    is_level = max(left[0]) == max(left[-1]) and max(labels) == max(values)
    return is_level and bool(beyond) and not any(map(_TOTAL.search, beyond))


def _below_header(column: Column) -> list[str]:
    return [text for text in list(column.values())[1:] if not NO_VALUE.fullmatch(text)]


def _holds_labels(column: Column) -> bool:
    texts = _below_header(column)
    labels = [text for text in texts if not is_figure(text) and any(map(str.isalnum, text))]
    is_mixed = len(labels) < len(texts) and any(map(YEAR.fullmatch, labels))  # amounts that look like years
    return len(labels) > 0.7 * len(texts) and not is_mixed


def _holds_figures(column: Column) -> bool:
    texts = _below_header(column)
    return 2 * sum(map(is_figure, texts)) > len(texts)
