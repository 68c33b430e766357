"""Tables: liteparse finds them, and their words come from the page's lines, so that none is lost."""

from contextlib import suppress
from pathlib import Path

from liteparse import LiteParse, ParseError

from summaries.core.limits import MAX_PAGES

from .layout import Box, Line, Page, group_rows
from .marks import line_text


def find_tables(path: Path) -> dict[int, list[Box]]:
    """By page number."""
    parser = LiteParse(
        ocr_enabled=False,  # its own OCR downloads language data
        extract_blocks=True,
        extract_links=False,
        continue_on_page_error=True,
        max_pages=MAX_PAGES,
        quiet=True,
    )
    tables: dict[int, list[Box]] = {}
    # Tables are optional, so a file that only liteparse rejects is still read.
    with suppress(ParseError):
        # As bytes, since it picks a converter by a path's suffix.
        for batch in parser.parse_batches(path.read_bytes(), batch_size=50):
            for page in batch.result.pages:
                tables[page.page_num] = [
                    (box.x, box.y, box.x + box.width, box.y + box.height)
                    for block in page.blocks or []
                    if block.kind == "table" and (box := block.bbox)
                ]
    return tables


def gather_tables(page: Page, boxes: list[Box]) -> None:
    """Replace the lines of each table with one line that holds it."""
    for left, top, right, bottom in boxes:
        inside: list[Line] = []
        outside: list[Line] = []
        for line in page.lines:
            within = left <= (line.left + line.right) / 2 <= right and top <= line.baseline <= bottom + 1
            (inside if within and not line.table else outside).append(line)
        rows = group_rows(inside)
        if sum(len(row) > 1 for row in rows) >= 2 and not _is_prose(inside):
            text = "\n".join(" | ".join(line_text(cell).text for cell in row) for row in rows)
            page.lines = [*outside, Line([], left, right, inside[0].baseline, inside[0].size, text)]


def _is_prose(lines: list[Line]) -> bool:
    """Whether a detected table is really prose: liteparse mistakes columns and numbered lists for tables."""
    long = sum(line.length for line in lines if line.right - line.left > 12 * line.size)
    return long > 0.75 * sum(line.length for line in lines)
