"""Running headers, footers and page numbers: what repeats at a page's edge, apart from its body."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from summaries.core.words import is_finished

from .layout import Line, Page, group_rows, merge
from .marks import line_text

_BAND = 0.16  # of the page's height, at the top and at the bottom
_NUMBER_BAND = 0.25
_MOST_ROWS = 4
_PAGE_NUMBER = re.compile(
    r"[-–—\[(\s]*(?:(?i:page|seite|página|p\.|第)\s*)?(?:\d{1,4}|(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3}))"
    r"(?:\s*页)?(?:\s*(?:of|von|de|sur|/|[，,]?\s*共)\s*\d{1,4}(?:\s*页)?)?[-–—\])\s]*"
)


@dataclass
class _EdgeRow:
    page: Page
    lines: list[Line]
    whole: Line
    text: str
    place: int  # distance from the top, or minus that from the bottom, in steps of 6 points
    set_apart: bool  # from the next row inwards
    keys: set[str]
    repeats: bool = False


def drop_furniture(pages: list[Page], body_size: float) -> None:
    edges = [edge for page in pages for edge in _edges(page)]
    rows = [row for edge in edges for row in edge]
    seen: dict[tuple[str, int], set[int]] = defaultdict(set)
    for row in rows:
        for key in row.keys:
            for place in _near(row):
                seen[key, place].add(row.page.number)
    for row in rows:
        count = max(len(seen[key, row.place]) for key in row.keys)
        numbered = row.whole.spans[0].bold and re.match(r"[^\W\d]+ \d+(?:$|[:.])", row.text)
        if numbered or (row.whole.size > 1.15 * body_size and not row.page.scanned):
            # It may be a heading that recurs, or the title that later pages repeat.
            pages_with_it = seen[row.text, row.place]
            row.repeats = len(pages_with_it) > len(pages) / 2 and row.page.number > min(pages_with_it)
        else:
            row.repeats = count >= (2 if len(pages) <= 8 else 3)
        # A page's only sentence is its body, even if every page says the same.
        alone = row.page.length < row.whole.length + 20 and row.whole.size >= body_size
        row.repeats &= not (alone and is_finished(row.text))
        row.repeats |= bool(_PAGE_NUMBER.fullmatch(row.text))
    # A header that names the current section seldom repeats, so find it by its position and size.
    slots = Counter((row.place, row.whole.size) for row in rows if row.repeats and row.set_apart)
    for edge in edges:
        cut = 0
        for depth, row in enumerate(edge, 1):
            in_slot = slots[row.place, row.whole.size] >= max(3, 0.3 * len(pages))
            if not (row.repeats or (in_slot and not is_finished(row.text))):
                break
            if row.set_apart:
                cut = depth
        if cut:
            page, dropped = edge[0].page, {id(line) for row in edge[:cut] for line in row.lines}
            page.lines = [line for line in page.lines if id(line) not in dropped]


def _near(row: _EdgeRow) -> range:
    reach = 3 if row.page.scanned else 1
    return range(row.place - reach, row.place + reach + 1)


def _edges(page: Page) -> list[list[_EdgeRow]]:
    """The outermost rows at the top and at the bottom, each from the edge inwards."""
    rows = group_rows(page.lines)
    edges = []
    for ordered, sign in ((rows, 1), (rows[::-1], -1)):
        edge = []
        for index, lines in enumerate(ordered[:_MOST_ROWS]):
            whole = merge(lines)
            distance = whole.baseline if sign > 0 else page.height - whole.baseline
            text, label, _ = line_text(whole)
            band = _NUMBER_BAND if index == 0 and _PAGE_NUMBER.fullmatch(text) else _BAND
            if whole.table or label or distance > band * page.height:
                break
            inner = ordered[index + 1 : index + 2]
            apart = (
                not inner
                or abs(inner[0][0].baseline - whole.baseline) > 1.7 * whole.size
                or whole.size < 0.9 * inner[0][0].size
            )
            keys = _keys(text, page.number, distance / page.height)
            edge.append(_EdgeRow(page, lines, whole, text, sign * round(distance / 6), apart, keys))
        edges.append(edge)
    return edges


def _keys(text: str, page: int, depth: float) -> set[str]:
    """Keys that match the row across pages: its text, and forms with numbers masked or page-relative."""
    keys = {text}
    if depth < 0.065 and not is_finished(text):
        keys.add(re.sub(r"\d+", "#", text))
    if not is_finished(text):
        for match in re.finditer(r"\d{1,6}", text):
            offset = int(match[0]) - page
            keys.add(f"{text[: match.start()]}<{offset}>{text[match.end() :]}")
            if re.match(rf"{match[0]} ", text) or text.endswith(f" {match[0]}"):
                keys.add(f"<{offset}>")
    return keys
