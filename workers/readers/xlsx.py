"""Excel workbooks, with each cell as Excel shows it."""

import re
import warnings
import zipfile
from collections import defaultdict
from pathlib import Path
from typing import Any

from openpyxl import load_workbook

from workers.engine.text.draft import UNREAD, Draft
from workers.readers.cell_formats import formatted
from workers.readers.characters import in_font, lowered, raised
from workers.readers.containers import guarded
from workers.readers.html_blocks import STRUCK_NOTE
from workers.readers.table_rows import TableRow, has_figure
from workers.readers.workbook import GRAPHICS, HIDDEN_CELLS, Workbook, check_cells

_UNCALCULATED = re.compile(
    rb'<c r="([A-Z]+\d+)"(?![^>]*t="str")[^>]*><f[^>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)


def read(path: Path, column: str = "") -> Draft:
    book = Workbook()
    with (
        guarded(path, ".xlsx", "an Excel workbook"),
        zipfile.ZipFile(path) as archive,
        path.open("rb") as file,
    ):
        parts = [archive.read(name) for name in archive.namelist() if name.startswith("xl/worksheets/sheet")]
        check_cells(sum(part.count(b"<c ") for part in parts))
        if any(name.startswith(("xl/charts/", "xl/media/")) for name in archive.namelist()):
            book.notes.append(GRAPHICS)
        with warnings.catch_warnings(
            action="ignore"
        ):  # on styles and extensions, none of which is a cell's text
            values = load_workbook(file, data_only=True, rich_text=True, keep_links=False)
            # A program that writes formulas may leave their results to Excel.
            formulas = (
                load_workbook(file, keep_links=False) if any(map(_UNCALCULATED.search, parts)) else values
            )
        for sheet in values.worksheets:
            if sheet.sheet_state == "visible":
                book.sheets[sheet.title] = _rows(sheet, formulas[sheet.title], book.notes)
            else:
                book.notes.append(HIDDEN_CELLS)
    return book.draft(column)


def _rows(sheet: Any, formulas: Any, notes: list[str]) -> list[TableRow]:
    hidden_rows = {number for number, row in sheet.row_dimensions.items() if row.hidden}
    hidden_columns = {
        at for one in sheet.column_dimensions.values() if one.hidden for at in range(one.min, one.max + 1)
    }
    texts: dict[int, dict[int, str]] = defaultdict(dict)
    for (
        row,
        column,
    ), cell in sheet._cells.items():  # iter_rows would fill in every cell up to the last styled one
        is_missing = cell.value is None and formulas.cell(row, column).data_type == "f"
        if text := UNREAD if is_missing else _text(cell, notes):
            if row in hidden_rows or column in hidden_columns:
                notes.append(HIDDEN_CELLS)
            else:
                texts[row][column] = text
    for merged in sheet.merged_cells.ranges:  # a label beside several rows belongs to each
        if text := texts.get(merged.min_row, {}).get(merged.min_col, ""):
            for row in filter(texts.__contains__, range(merged.min_row, merged.max_row + 1)):
                texts[row][merged.min_col] = text
            if len(own := texts[merged.min_row]) > 1 and not has_figure(own.values()):  # a header
                own |= dict.fromkeys(
                    range(merged.min_col, min(merged.max_col, merged.min_col + 50) + 1), text
                )
    columns = sorted({column for cells in texts.values() for column in cells})
    return [TableRow(row, [texts[row].get(column, "") for column in columns]) for row in sorted(texts)]


def _text(cell: Any, notes: list[str]) -> str:
    if cell.value is None:
        return ""
    text = ""
    for run in cell.value if isinstance(cell.value, list) else [formatted(cell.value, cell.number_format)]:
        font = getattr(run, "font", cell.font)
        shown = in_font(str(run), getattr(font, "rFont", None) or getattr(font, "name", None) or "")
        if font.strike:
            notes.append(STRUCK_NOTE)
        elif font.vertAlign == "superscript":
            text += raised(shown, text[-40:])
        else:
            text += lowered(shown) if font.vertAlign == "subscript" else shown
    return text.strip()
