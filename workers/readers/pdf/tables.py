"""Tables, found by their rules or by liteparse. Their words come from the page's lines, so none is lost."""

import re
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import chain
from pathlib import Path

from liteparse import LiteParse, ParseError

from summaries.core.document import COLUMN_SEPARATOR, BlockKind
from summaries.core.limits import MAX_PAGES
from summaries.core.words import ends_sentence
from workers.engine.text.draft import DraftBlock
from workers.engine.text.tables import FIGURE, YEAR, Cell, table_blocks

from .grids import Grid
from .hyphens import LineJoiner
from .layout import Box, Line, Page, group_rows, merge
from .marks import line_text
from .paragraphs import BULLET

# By where a table's columns stand: its latest page, and the rows of its header.
Headers = dict[tuple[int, ...], tuple[int, list[list[list[Line]]]]]

_LEADER_DOTS = re.compile(r"(?: ?\.){4,}| \.{2,3}$")
_TWO_FIGURES = re.compile(r"(?:[-−$€£(]*\d[\d.,]*[%)]?(?: |$)){2,}")
_TALLEST_CELL = 12  # lines
_TOP = 0.3  # of the page, where a table can go on from the page before
_FEW_BANDS = 3  # a header, a body and a total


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


def gather_ruled_tables(page: Page, grids: list[Grid], is_mirrored: bool, headers: Headers) -> None:
    """Replace the lines of each table with one line that holds it. `headers` is updated for the next page."""
    for place, grid in enumerate(grids):
        cells: dict[tuple[int, int], list[Line]] = defaultdict(list)
        for line in page.lines:
            if line.spans and (cell := line.spans[0].cell) and cell[0] == place:
                cells[cell[1:]].append(line)
        if not _is_table(grid, cells):
            continue
        inside = list(chain(*cells.values()))
        rows: list[list[list[Line]]] = []
        wrapping = {row for (row, _), lines in cells.items() if len(group_rows(lines)) > 1}
        rules_each_row = len(grid.cells) > max(_FEW_BANDS, 2 * len(wrapping))
        for band in grid.cells:
            names_columns = not rows and len(set(band)) > 1  # only there does a wide cell stand in each
            row = [cells[cell] if cell[1] == at or names_columns else [] for at, cell in enumerate(band)]
            row = row[::-1] if is_mirrored else row
            if any(row):
                may_wrap = len(grid.cells) <= _FEW_BANDS and not _is_prose(list(chain(*row)))
                has_figures = any(sum(bool(FIGURE.fullmatch(one.plain)) for one in cell) > 1 for cell in row)
                is_one_row = names_columns or (rules_each_row and not has_figures)
                rows += [row] if is_one_row else _records(row, may_wrap)
        has_groups = len(set(grid.cells[0])) not in (1, len(grid.cells[0])) and len(rows) > 2
        # Columns that are not drawn move with their text from page to page.
        columns = grid.xs if grid.has_drawn_columns else [grid.xs[0], grid.xs[-1], len(grid.xs)]
        _replace(page, inside, _headed(rows, 1 + has_groups, tuple(map(round, columns)), page, headers))


def _headed(
    rows: list[list[list[Line]]], header_rows: int, columns: tuple[int, ...], page: Page, headers: Headers
) -> list[DraftBlock]:
    """The table's blocks, under the header on the page before if it goes on from there."""
    last_page, header = headers.get(columns, (-1, []))
    first = list(chain(*rows[0]))
    opens_with_data = any(FIGURE.fullmatch(one.plain) and not YEAR.fullmatch(one.plain) for one in first)
    is_plainer = bool(header) and _is_bold(header[0]) and not _is_bold(rows[0])
    is_next = last_page == page.number - 1 and all(one.baseline < _TOP * page.height for one in first)
    if is_next and (opens_with_data or is_plainer):
        rows = header + rows
    else:
        header = [] if opens_with_data else rows[:header_rows]
    headers[columns] = (page.number, header)
    return _blocks(rows, len(header) if len(header) > 1 else int(_is_bold(rows[0])))


def _is_table(grid: Grid, cells: dict[tuple[int, int], list[Line]]) -> bool:
    """A newsletter's columns and a chart's gridlines are ruled too."""
    if len({row for row, _ in cells}) < 2 or len({column for _, column in cells}) < 2:
        return False
    has_words = sum(any(map(str.isalpha, lines[0].plain)) for lines in cells.values()) > 1
    tall = Counter(
        row for (row, _), lines in cells.items() if len(lines) > _TALLEST_CELL and _is_prose(lines)
    )
    has_headings = any(
        max(one.size for one in lines) > 1.12 * lines[-1].size for lines in cells.values() if _is_prose(lines)
    )
    is_sparse = len(cells) < 0.3 * len(set(chain(*grid.cells)))
    return has_words and not (is_sparse or has_headings or max(tall.values(), default=0) > 1)


def gather_tables(page: Page, boxes: list[Box], headers: Headers) -> None:
    """The same for tables without rules, whose columns show only in how the text lines up."""
    for left, top, right, bottom in boxes:
        inside = [
            line
            for line in page.lines
            if left <= (line.left + line.right) / 2 <= right
            and top <= line.baseline <= bottom + 1
            and not line.table
        ]
        rows = _without_prose_around(group_rows(inside))
        inside = list(chain(*rows))
        if sum(len(row) > 1 for row in rows) < 2 or _is_prose(inside):
            continue
        if (columns := plain_columns(rows)) and not all(
            one.monospace for line in inside for one in line.spans
        ):
            header = [
                [line for line in column if line.baseline < rows[1][0].baseline - 2] for column in columns
            ]
            body = [column[len(top_cell) :] for column, top_cell in zip(columns, header, strict=True)]
            records, place = [header, *_records(body, may_wrap=True)], (round(left), len(columns))
            _replace(page, inside, _headed(records, 1, place, page, headers))
        else:
            _replace(page, inside, _unclear(inside))


def _without_prose_around(rows: list[list[Line]]) -> list[list[Line]]:
    """liteparse takes in the sentence above or below a table, which runs on into its second column."""
    second = min((row[1].left for row in rows if len(row) > 1), default=0)
    own = [at for at, row in enumerate(rows) if len(row) > 1 or not row[0].left < second < row[0].right]
    return rows[own[0] : own[-1] + 1] if own else []


def _unclear(lines: list[Line]) -> list[DraftBlock]:
    rows = (COLUMN_SEPARATOR.join(line_text(cell).text for cell in row) for row in group_rows(lines))
    return [DraftBlock("\n".join(rows), BlockKind.TABLE)]


def _replace(page: Page, inside: list[Line], blocks: list[DraftBlock]) -> None:
    taken, first = set(map(id, inside)), min(inside, key=lambda line: line.baseline)
    left, right = min(line.left for line in inside), max(line.right for line in inside)
    page.lines = [line for line in page.lines if id(line) not in taken]
    page.lines += [Line([], left, right, first.baseline, first.size, blocks)] * bool(blocks)


def plain_columns(rows: list[list[Line]]) -> list[list[Line]]:
    """Empty unless every cell is plainly in one column, and the first row names each."""
    columns: list[list[Line]] = []
    for line in sorted(chain(*rows), key=lambda line: line.left):
        if not columns or line.left > max(one.right for one in columns[-1]):
            columns.append([])
        columns[-1].append(line)
    if len(columns) != max(map(len, rows), default=-1) or len(rows[0]) < len(columns) - 1:
        return []
    columns = [sorted(column, key=lambda line: line.baseline) for column in columns]
    is_plain = all(len(group_rows(column)) == len(column) for column in columns)
    # Neighbouring figures that stand too close are one line.
    has_fused = any(_TWO_FIGURES.fullmatch(line.plain) for line in chain(*rows))
    return columns if is_plain and not has_fused else []


def _records(band: list[list[Line]], may_wrap: bool) -> list[list[list[Line]]]:
    """The rows between two rules. There may be several, or one whose cells wrap."""
    column_of = {id(line): at for at, lines in enumerate(band) for line in lines}
    rows = group_rows(chain(*band))

    def begins_record(row: list[Line]) -> bool:
        columns = {column_of[id(line)] for line in row}
        is_full = 0 in columns and len(columns) > len(band) / 2
        has_figure = any(line.plain[-1:].isdigit() or line.plain[:1] in "$€£" for line in row)
        return is_full and (has_figure or not any(line.plain[:1].islower() for line in row))

    starts = list(map(begins_record, rows))
    if not any(starts[:1]):  # as when cells are centred from top to bottom
        return [band]
    is_data = all(starts) and not any(map(_is_prose, filter(None, band[1:])))
    if not (
        is_data
        or (may_wrap and not any(ends_sentence(line.plain) and len(line.plain) > 60 for line in chain(*band)))
    ):
        return [band]
    records: list[list[list[Line]]] = []
    for row, is_start in zip(rows, starts, strict=True):
        if is_start or not records:
            records.append([[] for _ in band])
        for line in row:
            records[-1][column_of[id(line)]].append(line)
    return records


def _is_bold(row: list[list[Line]]) -> bool:
    return all(span.bold for lines in row for line in lines for span in line.spans)


def _blocks(rows: list[list[list[Line]]], header_rows: int) -> list[DraftBlock]:
    texts = [[[_text(row) for row in group_rows(lines)] for lines in cells] for cells in rows]
    have_merged = any(sum(bool(FIGURE.fullmatch(line)) for line in lines) > 1 for lines in chain(*texts[1:]))
    is_chart = 2 * sum(
        sum(map(bool, cells)) < 2 and not re.search(r"[^\W\d]", "".join(chain(*cells))) for cells in texts
    ) >= len(texts)
    if have_merged or is_chart:
        return _unclear(list({id(line): line for lines in chain(*rows) for line in lines}.values()))
    joiner = LineJoiner([line for cells in texts for lines in cells for line in lines])
    return table_blocks([[_cell(lines, joiner) for lines in cells] for cells in texts], header_rows)


def _text(row: list[Line]) -> str:
    return _LEADER_DOTS.sub("", line_text(merge(row)).text)


def _cell(lines: list[str], joiner: LineJoiner) -> Cell:
    cell: Cell = []
    for line in filter(None, lines):
        if (bullet := BULLET.match(line)) and len(lines) > 1:
            cell.append(DraftBlock(line[bullet.end() :], BlockKind.LIST_ITEM))
        elif cell:
            cell[-1].text = joiner.before(cell[-1].text, line) + line
        else:
            cell.append(DraftBlock(line))
    return cell


def _is_prose(lines: list[Line]) -> bool:
    """Whether a detected table is really prose: liteparse mistakes columns and numbered lists for tables."""
    long = sum(line.length for line in lines if line.right - line.left > 12 * line.size)
    return long > 0.75 * sum(line.length for line in lines)
