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
_MONEY = re.compile(r"^(?:amount|cost)s?\b")
_JOINED = "The columns on both sides of an empty one were read as one table. They may be separate tables."
_PARTED = "Tables that stand side by side were read one after the other, and their rows were not joined."


def sides_of(lines: list[Line]) -> tuple[list[list[Line]], str]:
    """The lines of each table, and a note if the columns could be read in another way."""
    edges, is_unsure = _edges(lines)
    note = _JOINED if is_unsure else _PARTED * bool(edges)
    if not edges:
        return [lines], note
    sides: list[list[Line]] = [[] for _ in range(len(edges) + 1)]
    for line in lines:
        cells: dict[int, dict[int, str]] = defaultdict(dict)
        for at, text in line.cells.items():
            cells[bisect_right(edges, at)][at] = text
        for side, own in cells.items():
            sides[side].append(replace(line, cells=own))
    return sides, note


def _edges(lines: list[Line]) -> tuple[list[int], bool]:
    """The first column of each table but the leftmost, and whether one was passed over in doubt."""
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
    is_unsure = False
    for run in runs:
        right = [columns[at] for at in run]
        if len(left) > 1 and _stands_apart(left, filled, right):
            if _is_level(left, filled, right) and not _are_twins(left, right):
                is_unsure = True
            else:
                edges.append(run[0])
                left, filled = [], set()
        for index, (column, after) in enumerate(pairwise([*right, {}])):
            if index and len(left) > 1 and after and _begins_again(left, column, after):
                edges.append(run[index])
                left, filled = [], set()
            left.append(column)
            filled.update(column)
    return edges, is_unsure


def _stands_apart(left: list[Column], filled: set[int], right: list[Column]) -> bool:
    """After an empty column. A table has labels of its own, where more columns of one have only values."""
    top, heading = next(iter(right[0].items()))
    if len(right) == 1:  # a remark in the margin, unless it has a header
        is_headed = top <= min(left[-1]) and Line(top, {0: heading}).could_head
        return not is_headed and not any(map(is_figure, right[0].values()))
    alone = [text for row, text in right[0].items() if row not in filled and is_figure(text)]
    return _holds_labels(right[0]) or len(alone) > 1 or left[0].get(top) == heading


def _is_level(left: list[Column], filled: set[int], right: list[Column]) -> bool:
    """Whether both sides are headed in one row and end in one, but for a total, as one table's columns do."""
    top, end = min(map(min, right)), max(map(max, right))
    is_headed = top in left[-1] and not is_figure(left[-1][top])
    goes_on = end + 1 in filled and not _TOTAL.search(left[0].get(end + 1, ""))
    return len(right) > 1 and is_headed and end in filled and not goes_on


def _are_twins(left: list[Column], right: list[Column]) -> bool:
    """Whether each side has what one table has once: the same header, or a row named as its total."""
    end = max(right[0])
    if _TOTAL.search(right[0][end]) and _TOTAL.search(left[0].get(end, "")):
        return True
    top = max(map(min, right))  # below a title
    own, others = (
        {_MONEY.sub("amount", column[top].lower()) for column in side if top in column}
        for side in (right, left[-len(right) - 1 :])
    )
    return bool(own & others)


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
