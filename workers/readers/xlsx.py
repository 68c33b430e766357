"""Excel workbooks, with each cell as Excel shows it."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from openpyxl import load_workbook
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.utils import range_boundaries
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from workers.engine.text.draft import UNREAD, Draft, DraftBlock
from workers.readers.cell_formats import formatted
from workers.readers.characters import in_font, lowered, raised
from workers.readers.containers import guarded, name_of, xml_member
from workers.readers.html_blocks import STRUCK_NOTE
from workers.readers.table_rows import MAX_COLUMNS
from workers.readers.workbook import GRAPHICS, HIDDEN_CELLS, Merged, Sheet, Workbook

_STRICT = re.compile(rb"""(?<==["'])http://purl\.oclc\.org/ooxml/(\w+)/""")
_TRUE = ("1", "true")


def read(path: Path, column: str = "") -> Draft:
    book = Workbook()
    with (
        guarded(path, ".xlsx", "an Excel workbook"),
        _transitional(path) as file,
        zipfile.ZipFile(file) as archive,
        warnings.catch_warnings(action="ignore"),  # on styles and extensions, none of which is a cell's text
    ):
        if any(name.startswith(("xl/charts/", "xl/media/")) for name in archive.namelist()):
            book.notes.append(GRAPHICS)
        # In its other mode, openpyxl makes an object for every cell of a merged or linked range.
        source = load_workbook(file, read_only=True, rich_text=True, keep_links=False)
        for one in source.worksheets:
            if one.sheet_state == "visible":
                book.sheets.append(sheet := _sheet(one, book))
                sheet.boxes += _boxes(_linked(archive, one._worksheet_path, "drawing"), book.notes)
                sheet.edges = _edges(_linked(archive, one._worksheet_path, "table"))
            else:
                book.notes.append(HIDDEN_CELLS)
    return book.draft(column)


def _transitional(path: Path) -> IO[bytes]:
    """A Strict workbook has other namespaces, which openpyxl does not know."""
    with zipfile.ZipFile(path) as archive:
        if "xl/workbook.xml" not in archive.namelist() or not _STRICT.search(archive.read("xl/workbook.xml")):
            return path.open("rb")
        with zipfile.ZipFile(file := io.BytesIO(), "w") as copy:
            for name in archive.namelist():
                part = archive.read(name) if name.endswith((".xml", ".rels")) else b""
                copy.writestr(name, _STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/", part))
    return file


class _FilledCells(WorkSheetParser):
    """Keeps nothing of a row or a cell that is only formatted."""

    row_counter: int

    def parse_row(self, row: Any) -> tuple[int, bool, list[dict[str, Any]]]:
        self.row_counter, self.col_counter = int(float(row.get("r", self.row_counter + 1))), 0
        cells = []
        for element in row:
            cell = self.parse_cell(element)
            # A program that writes formulas may leave their results to Excel.
            if cell["value"] is None and element.get("t") != "str" and element.find(FORMULA_TAG) is not None:
                cell["value"] = UNREAD
            if cell["value"] is not None:
                cells.append(cell)
        return self.row_counter, row.get("hidden") in _TRUE, cells


def _sheet(source: Any, book: Workbook) -> Sheet:
    sheet, parent = Sheet(source.title), source.parent
    with source._get_source() as part:
        dates = (parent.epoch, parent._date_formats, parent._timedelta_formats)
        parser = _FilledCells(part, source._shared_strings, True, *dates, rich_text=True)
        for number, is_hidden, cells in parser.parse():
            for cell in (ReadOnlyCell(source, **one) for one in cells):
                if text := _text(cell, book.notes):
                    book.count(1)
                    sheet.texts[number][cell.column] = text
                    if not cell.font.b:
                        sheet.plain_rows.add(number)
                    if is_hidden:
                        sheet.hidden_rows.add(number)
    for one in parser.column_dimensions.values():
        if one.get("hidden") in _TRUE:
            last = min(int(one.get("max", one["min"])), MAX_COLUMNS)
            sheet.hidden_columns.update(range(max(int(one["min"]), 1), last + 1))
    for one in parser.merged_cells.mergeCell if parser.merged_cells else ():
        sheet.merged.append(Merged(one.min_row, one.min_col, one.max_row, one.max_col))
    return sheet


def _text(cell: Any, notes: list[str]) -> str:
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


def _linked(archive: zipfile.ZipFile, sheet_path: str, kind: str) -> Iterator[Any]:
    """The parts of that kind which belong to a sheet."""
    if (links := get_rels_path(sheet_path)) in archive.NameToInfo:
        names = [one.target for one in get_dependents(archive, links) if one.Type.endswith(f"/{kind}")]
        yield from (xml_member(archive, name) for name in dict.fromkeys(names) if name in archive.NameToInfo)


def _edges(tables: Iterator[Any]) -> set[int]:
    corners = [range_boundaries(table.get("ref")) for table in tables]
    ends = {(right + 1, top) for _, top, right, _ in corners}
    return {left for left, top, _, _ in corners if (left, top) in ends}


def _boxes(drawings: Iterator[Any], notes: list[str]) -> Iterator[DraftBlock]:
    """The paragraphs of a sheet's text boxes and shapes, each with the row where its box begins."""
    for drawing in drawings:
        for anchor in drawing:
            row = int(anchor.findtext(".//{*}from/{*}row") or 0) + 1
            for shape in anchor.iter("{*}sp"):
                # A fallback repeats a shape for older programs, or says that they cannot show it.
                is_fallback = next(shape.iterancestors("{*}Fallback"), None) is not None
                if not is_fallback and not any(one.get("hidden") in _TRUE for one in shape.iter("{*}cNvPr")):
                    texts = (_paragraph(one, notes) for one in shape.iter("{*}p"))
                    yield from (DraftBlock(text, page=row) for text in texts if text.strip())


def _paragraph(paragraph: Any, notes: list[str]) -> str:
    text = ""
    for run in paragraph:
        look = {key: value for one in run.iterfind("{*}rPr") for key, value in one.items()}
        shown = " " if name_of(run) == "br" else run.findtext("{*}t") or ""
        if look.get("strike", "noStrike") != "noStrike":
            notes.append(STRUCK_NOTE)
        elif (baseline := look.get("baseline", "0")).startswith("0"):
            text += shown
        else:
            text += lowered(shown) if baseline.startswith("-") else raised(shown, text[-40:])
    return text
