"""OpenDocument spreadsheets, which store each cell's text as it is shown."""

import zipfile
from collections.abc import Iterator
from html import unescape
from pathlib import Path

from lxml import etree

from workers.engine.text.draft import Draft, DraftBlock
from workers.readers.containers import attributes_of, guarded, name_of
from workers.readers.html_blocks import draft_from_html
from workers.readers.odt import Converter
from workers.readers.table_rows import MAX_COLUMNS
from workers.readers.workbook import GRAPHICS, HIDDEN_CELLS, Merged, Sheet, Workbook

_DRAWN = "{urn:oasis:names:tc:opendocument:xmlns:drawing:1.0}"


def read(path: Path, column: str = "") -> Draft:
    book = Workbook()
    with guarded(path, ".ods", "an OpenDocument spreadsheet"), zipfile.ZipFile(path) as archive:
        converter = Converter(archive)
        content = converter.content
        hidden = _styles_with(content, "table-properties", "display", "false")
        bold = _styles_with(content, "text-properties", "font-weight", "bold")
        if next(content.iter(f"{_DRAWN}image", f"{_DRAWN}object", f"{_DRAWN}object-ole"), None) is not None:
            book.notes.append(GRAPHICS)
        for table in content.iterfind("{*}body/{*}spreadsheet/{*}table"):
            if attributes_of(table).get("style-name") in hidden:
                book.notes.append(HIDDEN_CELLS)
            else:
                book.sheets.append(_sheet(table, converter, bold, book))
    return book.draft(column)


def _styles_with(content: etree._Element, kind: str, name: str, value: str) -> set[str]:
    found = (one for one in content.iter(f"{{*}}{kind}") if attributes_of(one).get(name) == value)
    return {attributes_of(one.getparent()).get("name", "") for one in found}


def _sheet(table: etree._Element, converter: Converter, bold: set[str], book: Workbook) -> Sheet:
    sheet = Sheet(attributes_of(table).get("name", ""))
    for shapes in table.iterfind("{*}shapes"):
        sheet.boxes += _take_boxes(shapes, 1, converter, book.notes)
    for column, places in _placed(table.iter("{*}table-column"), "columns"):
        if _is_hidden(column):
            sheet.hidden_columns.update(range(places.start, min(places.stop, MAX_COLUMNS + 1)))
    for row, numbers in _placed(table.iter("{*}table-row"), "rows"):
        for cell, places in _placed(iter(row), "columns"):
            if not len(cell):
                continue
            sheet.boxes += _take_boxes(cell, numbers.start, converter, book.notes)
            if name_of(cell) != "table-cell" or not (text := _text(cell, converter, book.notes)):
                continue
            book.count(len(places) * len(numbers))
            attributes = attributes_of(cell)
            for number in numbers:
                sheet.texts[number] |= dict.fromkeys(places, text)
            sheet.hidden_rows.update(numbers if _is_hidden(row) else ())
            sheet.plain_rows.update(() if attributes.get("style-name") in bold else numbers)
            down, across = (
                int(attributes.get(f"number-{way}-spanned", 1)) - 1 for way in ("rows", "columns")
            )
            if down or across:
                sheet.merged.append(Merged(numbers[0], places[0], numbers[0] + down, places[0] + across))
    return sheet


def _take_boxes(parent: etree._Element, row: int, converter: Converter, notes: list[str]) -> list[DraftBlock]:
    """Removes the shapes that are anchored there, and returns their paragraphs."""
    texts = []
    for shape in parent.findall(f"{_DRAWN}*"):
        etree.strip_elements(shape, f"{_DRAWN}object")  # a chart
        texts += [_text(one, converter, notes) for one in shape.iter("{*}p", "{*}h")]
        parent.remove(shape)
    return [DraftBlock(text, page=row) for text in texts if text]


def _placed(elements: Iterator[etree._Element], way: str) -> Iterator[tuple[etree._Element, range]]:
    place = 1
    for element in elements:
        yield (
            element,
            range(place, place := place + int(attributes_of(element).get(f"number-{way}-repeated", 1))),
        )


def _is_hidden(element: etree._Element) -> bool:
    return attributes_of(element).get("visibility", "visible") != "visible"


def _text(element: etree._Element, converter: Converter, notes: list[str]) -> str:
    markup = converter.convert(element)
    if markup.count("<") == 4 and markup.endswith("</p></td>"):  # one plain paragraph, as nearly all are
        return unescape(markup.split(">")[2].removesuffix("</p")).strip()
    draft = draft_from_html(markup)
    notes += draft.notes
    return " ".join(block.text for block in draft.blocks)
