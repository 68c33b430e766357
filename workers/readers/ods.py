"""OpenDocument spreadsheets, which store each cell's text as it is shown."""

import zipfile
from collections.abc import Iterator
from html import unescape
from pathlib import Path

from lxml import etree

from workers.engine.text.draft import Draft
from workers.readers.containers import attributes_of, guarded, name_of
from workers.readers.html_blocks import draft_from_html
from workers.readers.odt import Converter
from workers.readers.table_rows import TableRow, has_figure
from workers.readers.workbook import GRAPHICS, HIDDEN_CELLS, Workbook, check_cells

_LAST_COLUMN = 16_384


def read(path: Path, column: str = "") -> Draft:
    book = Workbook()
    with guarded(path, ".ods", "an OpenDocument spreadsheet"), zipfile.ZipFile(path) as archive:
        converter = Converter(archive)
        content = converter.content
        styles = content.iterfind(".//{*}table-properties")
        hidden = {
            attributes_of(one.getparent()).get("name")
            for one in styles
            if attributes_of(one).get("display") == "false"
        }
        book.notes += [GRAPHICS] * (content.find(".//{*}frame") is not None)
        etree.strip_elements(content, "{*}frame")
        for sheet in content.iterfind("{*}body/{*}spreadsheet/{*}table"):
            if attributes_of(sheet).get("style-name") in hidden:
                book.notes.append(HIDDEN_CELLS)
            else:
                book.sheets[attributes_of(sheet).get("name", "")] = list(_rows(sheet, converter, book.notes))
    return book.draft(column)


def _rows(sheet: etree._Element, converter: Converter, notes: list[str]) -> Iterator[TableRow]:
    columns = _placed(sheet.iter("{*}table-column"), "columns")
    hidden = {at for one, places in columns if _is_hidden(one) for at in places[:_LAST_COLUMN]}
    count = 0
    reaching: dict[
        int, tuple[int, str]
    ] = {}  # by column: the last row that a merged cell reaches, and its text
    for row, numbers in _placed(sheet.iter("{*}table-row"), "rows"):
        texts: dict[int, str] = {}
        spanned: dict[int, str] = {}
        for cell, places in _placed(iter(row), "columns"):
            if name_of(cell) == "table-cell" and len(cell) and (text := _text(cell, converter, notes)):
                check_cells(count := count + len(places) * len(numbers))
                texts |= dict.fromkeys(places, text)
                width = min(int(attributes_of(cell).get("number-columns-spanned", 1)), 50)
                spanned |= dict.fromkeys(range(places[0], places[0] + width), text)
                reaching[places[0]] = (
                    numbers[0] + int(attributes_of(cell).get("number-rows-spanned", 1)),
                    text,
                )
        if texts and (_is_hidden(row) or hidden & texts.keys()):
            notes.append(HIDDEN_CELLS)
        if texts and not _is_hidden(row):
            texts |= spanned if len(texts) > 1 and not has_figure(texts.values()) else {}  # a header
            texts |= {at: text for at, (end, text) in reaching.items() if numbers[0] < end}
            cells = [texts.get(at, "") for at in range(min(max(texts) + 1, _LAST_COLUMN)) if at not in hidden]
            yield from (TableRow(number + 1, cells) for number in numbers)


def _placed(elements: Iterator[etree._Element], way: str) -> Iterator[tuple[etree._Element, range]]:
    place = 0
    for element in elements:
        yield (
            element,
            range(place, place := place + int(attributes_of(element).get(f"number-{way}-repeated", 1))),
        )


def _is_hidden(element: etree._Element) -> bool:
    return attributes_of(element).get("visibility", "visible") != "visible"


def _text(cell: etree._Element, converter: Converter, notes: list[str]) -> str:
    markup = converter.convert(cell)
    if markup.count("<") == 4:  # a cell and one plain paragraph, as nearly all are
        return unescape(markup.split(">")[2].removesuffix("</p")).strip()
    draft = draft_from_html(markup)
    notes += draft.notes
    return " ".join(block.text for block in draft.blocks)
