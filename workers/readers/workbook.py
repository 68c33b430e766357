"""What Excel's and OpenDocument's workbooks have in common, once their cells are text."""

from dataclasses import dataclass, field

from summaries.core import limits
from summaries.core.document import BlockKind
from summaries.core.errors import InputError
from workers.engine.text.draft import Draft, DraftBlock
from workers.readers.table import draft_from_rows, holds_comments
from workers.readers.table_rows import TableRow, sheet_blocks

HIDDEN_CELLS = "Hidden sheets, rows or columns were left out."
GRAPHICS = "Charts and pictures were not read."


@dataclass
class Workbook:
    sheets: dict[str, list[TableRow]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def draft(self, column: str) -> Draft:
        filled = {name: rows for name, rows in self.sheets.items() if rows}
        if len(filled) == 1 and (column or holds_comments(*filled.values())):
            [rows] = filled.values()
            width = max(len(row.cells) for row in rows)
            draft = draft_from_rows(
                [TableRow(n, cells + [""] * (width - len(cells))) for n, cells in rows], column
            )
        elif column:
            raise InputError("A column can be chosen only in a workbook with one sheet.")
        else:
            draft = Draft([], page_unit="row")
            for name, rows in filled.items():
                draft.blocks += [DraftBlock(name, BlockKind.HEADING, 1)] * (len(filled) > 1) + sheet_blocks(
                    rows
                )
        draft.notes += self.notes
        return draft


def check_cells(count: int) -> None:
    if count > limits.MAX_CELLS:
        raise InputError(
            f"The workbook has more than the limit of {limits.MAX_CELLS:,} cells. Save a sheet as .csv."
        )
