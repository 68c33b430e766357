"""Justified lines, whose spaces can be stretched as wide as the gaps between a table's cells."""

from collections import Counter
from itertools import pairwise

from summaries.core.words import is_finished

from .layout import Line, Page

_WIDEST_PITCH = 2.6  # of the type size
_NARROWEST_MEASURE = 8


def join_justified(page: Page) -> None:
    """Make one line again of words that are spread evenly up to their paragraph's edge."""
    rows: list[list[Line]] = []  # in the order of drawing, which keeps columns apart
    for line in page.lines:
        if rows and abs(line.baseline - rows[-1][-1].baseline) < 1 and line.left > rows[-1][-1].right:
            rows[-1].append(line)
        else:
            rows.append([line])
    edges = Counter(round(row[0].right) for row in rows if len(row) == 1 and _is_wide(row[0]))
    for at, row in enumerate(rows):
        if not _is_spread(row):
            continue
        above, below = rows[max(at - 1, 0) : at], rows[at + 1 : at + 2]
        is_at_edge = any(edges[round(row[-1].right) + off] for off in (-1, 0, 1))
        if any(_follows_full_line(one[-1], row[-1]) for one in above) or (
            len(row) > 2 and is_at_edge and any(_runs_on(row, one) for one in below)
        ):
            spans = [span for line in row for span in line.spans]
            for span, after in pairwise(spans):
                span.right = max(span.right, after.left - 0.7 * max(span.size, after.size))
            rows[at] = [Line.of(spans)]
    page.lines = [line for row in rows for line in row]


def _is_spread(row: list[Line]) -> bool:
    """Single words, one or two spaces apart. The first gap may be a tab after a clause's number."""
    gaps = [after.left - line.right for line, after in pairwise(row)]
    if not gaps or any(line.spans[0].cell != row[0].spans[0].cell for line in row):
        return False
    gaps = gaps[len(gaps) > 2 :]
    is_even = all(min(abs(gap - spaces * min(gaps)) for spaces in (1, 2)) < 0.3 * row[0].size for gap in gaps)
    words = sum(" " not in line.plain and any(map(str.isalpha, line.plain)) for line in row)
    return is_even and words > len(row) / 2


def _follows_full_line(above: Line, line: Line) -> bool:
    is_flush = abs(above.right - line.right) < 0.3 * line.size
    return is_flush and _is_next(above, line) and _is_wide(above) and not is_finished(above.plain)


def _runs_on(row: list[Line], below: list[Line]) -> bool:
    """A table's header has cells below it, and not a line of words."""
    is_text = len(below) == 1 or (_is_spread(below) and abs(below[-1].right - row[-1].right) < 1)
    return is_text and _is_next(row[0], below[0])


def _is_next(above: Line, line: Line) -> bool:
    return 0 < line.baseline - above.baseline < _WIDEST_PITCH * line.size


def _is_wide(line: Line) -> bool:
    return line.right - line.left > _NARROWEST_MEASURE * line.size
