"""Reading order: a page is cut at its gutters into flows, each read from top to bottom."""

from collections import Counter
from itertools import pairwise

from summaries.core.words import is_finished

from .layout import Line, group_rows

_NARROWEST_COLUMN = 8  # in type sizes; anything narrower is a cell, a label or a list's number
_MOST_CUTS = 6


def flows(lines: list[Line], cuts: int = 0) -> list[list[Line]]:
    gutter = _best_gutter(lines) if cuts < _MOST_CUTS else None
    if gutter is None:
        return [lines] if lines else []
    result: list[list[Line]] = []
    across: list[Line] = []
    for band in _bands(lines, gutter):
        left, right = _sides(band, gutter)
        if _strength(left, right):
            end = _end_of_column(left, right)
            result += flows(across, cuts + 1) + flows(left[:end], cuts + 1) + flows(right, cuts + 1)
            across = left[end:]
        else:
            across += band
    return result + flows(across, cuts + 1)


def _end_of_column(left: list[Line], right: list[Line]) -> int:
    """The index at which the left column ends. Short lines below both columns are not part of it."""
    bottom = max(line.baseline for line in right)
    for index, (line, below) in enumerate(pairwise(left), 1):
        level = abs(line.baseline - bottom) < 2 * line.size
        gap = below.baseline - line.baseline > 1.7 * line.size and below.baseline > bottom + line.size
        pitch = line.baseline - left[max(index - 2, 0)].baseline
        wider = below.baseline - line.baseline > 1.3 * pitch
        if level and gap and wider and _is_wide(line) and not is_finished(line.plain):
            return index
    return len(left)


def _is_wide(line: Line) -> bool:
    return line.right - line.left > _NARROWEST_COLUMN * line.size


def _best_gutter(lines: list[Line]) -> float | None:
    top = min((line.baseline for line in lines), default=0)
    starts = Counter(int(line.left) for line in lines if _is_wide(line) or line.baseline < top + 2)
    margin = min(starts, default=0)
    # The wider distance clears quotation marks that hang into the gutter.
    gutters = {start - gap for start, _ in starts.most_common(8) if start > margin + 40 for gap in (2.0, 6.0)}
    scores = {x: sum(_strength(*_sides(band, x)) for band in _bands(lines, x)) for x in gutters}
    return max(scores, key=lambda x: (scores[x], -x)) if any(scores.values()) else None


def _bands(lines: list[Line], gutter: float) -> list[list[Line]]:
    """Stretches of the page that the gutter runs through, and the rows that interrupt it."""
    bands: list[list[Line]] = [[]]
    rows = group_rows(lines)
    for above, row in pairwise([[], *rows]):
        if any(line.left < gutter < line.right for line in row):
            bands += [row, []]
            continue
        # Start a new band after a wide gap, as below side-by-side authors or between stacked articles.
        if above and not above[0].table and row[0].baseline - above[0].baseline > 4 * row[0].size:
            left, right = _sides(bands[-1], gutter)
            if left and right and len(bands[-1]) <= 10:
                bands.append([])
        bands[-1] += row
    return [band for band in bands if band]


def _sides(band: list[Line], gutter: float) -> tuple[list[Line], list[Line]]:
    return [line for line in band if line.left < gutter], [line for line in band if line.left >= gutter]


def _strength(left: list[Line], right: list[Line]) -> int:
    """The evidence for two columns, as a count of wide lines; 0 if these are not columns."""
    if not left or not right or max(line.right for line in left) > min(line.left for line in right):
        return 0
    counts = [sum(3 if line.table else _is_wide(line) for line in side) for side in (left, right)]
    # The last column of a text may hold only its closing words.
    closing = counts[0] > 2 and len(right) == 1 and abs(right[0].baseline - left[0].baseline) < 2
    if counts[0] < 2 or not (counts[1] or closing) or sum(counts) < 0.4 * (len(left) + len(right)):
        return 0
    return sum(counts)
