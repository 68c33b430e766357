"""Text placed on a page. Lengths are points from the top left corner, with the text upright."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise

from workers.engine.text.draft import DraftBlock

Box = tuple[float, float, float, float]  # left, top, right, bottom
STRUCK = "\U0001fffe"  # holds the room of a struck-out letter, so that its line keeps its shape


@dataclass(slots=True)
class Span:
    """Characters in one style on one baseline."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    bold: bool = False
    monospace: bool = False
    cell: tuple[int, int, int] | None = (
        None  # in a ruled table: its number on the page, the row and the column
    )


def usual_size(spans: Iterable[Span]) -> float:
    weights: Counter[float] = Counter()
    for span in spans:
        weights[span.size] += len(span.text)
    return max(weights, key=weights.__getitem__, default=0.0)


@dataclass(slots=True)
class Line:
    """Spans side by side. A whole table also travels as one line, so that it is ordered as a unit."""

    spans: list[Span]
    left: float
    right: float
    baseline: float
    size: float
    table: list[DraftBlock] = field(default_factory=list)

    @classmethod
    def of(cls, spans: list[Span]) -> "Line":
        # A note mark can have more characters than the word that it follows.
        tallest = max(span.size for span in spans)
        size = usual_size(spans) if sum(len(span.text) for span in spans) > 12 else tallest
        main = max((span for span in spans if span.size == size), key=lambda span: len(span.text))
        left, right = min(span.left for span in spans), max(span.right for span in spans)
        return cls(spans, left, right, main.baseline, size)

    @property
    def plain(self) -> str:
        return "".join(one.text for one in self.spans).strip() or " ".join(block.text for block in self.table)

    @property
    def length(self) -> int:
        return sum(len(span.text) for span in self.spans)


@dataclass(slots=True)
class Page:
    number: int
    height: float
    lines: list[Line] = field(default_factory=list)
    sideways: str = ""  # text at right angles to the rest, such as the labels of a chart
    scanned: bool = False
    width: float = 0
    pictures: list[Line] = field(default_factory=list)  # the text of each, held as a table's is

    @property
    def plain(self) -> str:
        return " ".join(line.plain for line in self.lines)

    @property
    def length(self) -> int:
        return sum(line.length or len(line.plain) for line in self.lines)


def group_rows(lines: Iterable[Line]) -> list[list[Line]]:
    """Lines that stand at one height, from the top, each row from the left."""
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.baseline):
        first = rows[-1][0] if rows else None
        if (
            first
            and not (first.table or line.table)
            and line.baseline - first.baseline < 0.55 * max(min(line.size, 1.5 * first.size), first.size)
        ):
            rows[-1].append(line)
        else:
            rows.append([line])
    return [sorted(row, key=lambda line: line.left) for row in rows]


def merge(row: list[Line]) -> Line:
    spans = [span for line in row for span in line.spans]
    # A word that was drawn last, such as a correction, belongs where it stands.
    is_shuffled = any(
        after.right <= span.left + 0.5 and after.size == span.size for span, after in pairwise(spans)
    )
    if len(row) == 1 and not is_shuffled:
        return row[0]
    return Line.of(sorted(spans, key=lambda span: span.left) if is_shuffled else spans)
