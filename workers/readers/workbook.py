"""What Excel's and OpenDocument's workbooks have in common, once their cells are text."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from summaries.core import limits
from summaries.core.document import ALL_COLUMNS, BlockKind
from summaries.core.errors import InputError
from workers.engine.text.draft import Draft, DraftBlock
from workers.readers.sheet_blocks import sheet_draft
from workers.readers.table import draft_from_rows
from workers.readers.table_rows import TableRow, check_area

HIDDEN_CELLS = "Hidden sheets, rows or columns were left out."
GRAPHICS = "Charts and pictures were not read."


class Merged(NamedTuple):
    row: int
    column: int
    last_row: int
    last_column: int


@dataclass
class Sheet:
    """Only the cells that hold something. Rows and columns count from 1."""

    name: str
    texts: dict[int, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))  # by row and column
    plain_rows: set[int] = field(default_factory=set)  # those with a cell that is not bold
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    merged: list[Merged] = field(default_factory=list)
    edges: set[int] = field(default_factory=set)  # where a table that the file defines touches another
    boxes: list[DraftBlock] = field(default_factory=list)  # the paragraphs of its text boxes


@dataclass
class Workbook:
    sheets: list[Sheet] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    _cells: int = 0

    def count(self, cells: int) -> None:
        self._cells += cells
        if self._cells > limits.MAX_CELLS:
            raise InputError(
                f"The workbook has more than the limit of {limits.MAX_CELLS:,} filled cells. "
                "Save a sheet as .csv."
            )

    def draft(self, column: str) -> Draft:
        filled = [(sheet, rows) for sheet in self.sheets if (rows := self._rows(sheet)) or sheet.boxes]
        if len(filled) == 1 and filled[0][1]:
            [(sheet, rows)] = filled
            draft = draft_from_rows(rows, column)
            if draft.column:  # a box is no row's comment, and must not take its number and rating
                draft.blocks[:0] = [DraftBlock(box.text) for box in sheet.boxes]
            else:
                draft.blocks += sheet.boxes
        elif column not in ("", ALL_COLUMNS):
            raise InputError("A column can be chosen only in a workbook with one sheet.")
        else:
            draft = Draft([], page_unit="row")
            for sheet, rows in filled:
                own = sheet_draft(rows, sheet.name)
                heading = [DraftBlock(sheet.name, BlockKind.HEADING, 1)] * (len(filled) > 1)
                draft.blocks += heading + own.blocks + sheet.boxes
                draft.notes += own.notes
        draft.notes += self.notes
        return draft

    def _rows(self, sheet: Sheet) -> list[TableRow]:
        texts = self._shown(sheet)
        numbers = list(texts)
        places = _places({at for cells in texts.values() for at in cells}, sheet)
        columns = list(places)
        spans: dict[int, list[tuple[int, int]]] = defaultdict(list)
        for row, column, last_row, last_column in sheet.merged:
            if text := texts.get(row, {}).get(column):
                below = numbers[bisect_left(numbers, row + 1) : bisect_right(numbers, last_row)]
                self.count(len(below))
                for number in below:  # a label beside several rows belongs to each
                    texts[number][column] = text
                if (last := columns[bisect_right(columns, last_column) - 1]) > column:
                    spans[row].append((places[column], places[last]))
        check_area(sum(places[max(cells)] for cells in texts.values()))
        rows = []
        for number, cells in texts.items():
            placed = [""] * (places[max(cells)] + 1)
            for at, text in cells.items():
                placed[places[at]] = text
            rows.append(
                TableRow(number, placed, tuple(spans.get(number, ())), number not in sheet.plain_rows)
            )
        return rows

    def _shown(self, sheet: Sheet) -> dict[int, dict[int, str]]:
        texts = {}
        for number, cells in sorted(sheet.texts.items()):
            shown = {at: text for at, text in cells.items() if at not in sheet.hidden_columns}
            if number in sheet.hidden_rows or len(shown) < len(cells):
                self.notes.append(HIDDEN_CELLS)
            if shown and number not in sheet.hidden_rows:
                texts[number] = shown
        return texts


def _places(columns: set[int], sheet: Sheet) -> dict[int, int]:
    """Where each filled column goes. One empty column is kept of each gap, since it may part two tables."""
    places: dict[int, int] = {}
    last = 0
    for at in sorted(columns):
        has_gap = at in sheet.edges or not sheet.hidden_columns.issuperset(range(last + 1, at))
        places[at] = places[last] + 1 + has_gap if places else 0
        last = at
    return places
