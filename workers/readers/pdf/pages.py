"""Every page's lines, from its text layer where that is usable and by OCR where it is not."""

from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from summaries.core.errors import InputError
from summaries.core.limits import MAX_PAGES

from .drawing import Rect, read_drawing
from .garbled import drop_garbled_lines, is_doubtful, is_garbled, needed_pack
from .justified import join_justified
from .layout import Box, Page
from .line_numbers import drop_line_numbers
from .ocr import draw
from .pictures import find_pictures, read_pictures
from .row_rules import add_row_ruled_grids
from .scanning import PAGE_NUMBER_LENGTH, Need, PagesRead, scan
from .tables import Headers, find_tables, gather_ruled_tables, gather_tables
from .text_layer import read_text_layer

_STAMP_LENGTH = 300  # characters; no more than this over a large image may be a stamp on a scan
_ORNAMENT_LENGTH = 20


def read_pages(path: Path) -> PagesRead:
    with _open(path) as document:
        if len(document) > MAX_PAGES:
            raise InputError(f"This PDF has {len(document):,} pages; the limit is {MAX_PAGES:,}.")
        document.init_forms()
        tables = find_tables(path)
        reading = PagesRead(title=document.get_metadata_value("Title").strip())
        reading.has_xfa = document.get_formtype() == raw.FORMTYPE_XFA_FULL
        to_scan: dict[int, Need] = {}
        headers: Headers = {}
        pictures: dict[int, list[Rect]] = {}
        for number in range(1, len(document) + 1):
            try:
                source = document[number - 1]
                need, pictures[number] = _read_page(source, number, tables.get(number, []), headers, reading)
                if need:
                    to_scan[number] = need
                source.close()
            except pdfium.PdfiumError:
                reading.pages[number - 1 :] = [Page(number, 0)]
        scan(reading, to_scan, lambda number: draw(document[number - 1]))
        typed = {page.number for page in reading.pages if not page.scanned} - reading.unread
        read_pictures(document, reading, {number: pictures[number] for number in sorted(typed)})
    return reading


def _read_page(
    source: pdfium.PdfPage, number: int, tables: list[Box], headers: Headers, reading: PagesRead
) -> tuple[Need | None, list[Rect]]:
    """Adds the page to `reading`. Gives why OCR should read it too, and its pictures."""
    drawing = read_drawing(source)
    layer = read_text_layer(source, number, drawing)
    page, area = layer.page, max(source.get_width() * source.get_height(), 1)
    reading.hidden.update([number] * layer.had_hidden)
    reading.struck.update([number] * layer.had_struck)
    pack = needed_pack(page.plain)
    if pack or is_garbled(page.plain):
        page = Page(number, page.height)
    reading.pages.append(page)
    if drop_garbled_lines(page) > _ORNAMENT_LENGTH:
        reading.partly_garbled.add(number)
    shares = [picture.width * picture.height / area for _, picture in drawing.pictures]
    need = None
    if _may_be_scan(page, sum(shares), drawing.shapes, source):
        need = Need(pack=pack)
    elif number in reading.partly_garbled or is_doubtful(page.plain):
        need = Need(is_check=True)
    pictures = [] if layer.is_over_scan else find_pictures(drawing, Rect(*source.get_bbox()), page.length)
    drop_line_numbers(page)
    join_justified(page)
    if layer.is_as_shown:
        add_row_ruled_grids(page, layer.rules, layer.grids)
    gather_ruled_tables(page, layer.grids, layer.is_mirrored, headers)
    if layer.is_as_shown:
        gather_tables(page, tables, headers)
    return need, pictures


def _open(path: Path) -> pdfium.PdfDocument:
    if not path.stat().st_size:
        raise InputError("This PDF is empty (0 bytes).")
    try:
        return pdfium.PdfDocument(path)
    except pdfium.PdfiumError as error:
        causes = {
            raw.FPDF_ERR_PASSWORD: "is password-protected. Save a copy without the password and use that",
            raw.FPDF_ERR_SECURITY: "is encrypted with a certificate or DRM. Use an unprotected copy",
            raw.FPDF_ERR_SUCCESS: "is empty: it has no pages",
        }
        cause = causes.get(error.err_code, "is damaged or incomplete and cannot be opened")
        raise InputError(f"This PDF {cause}.") from error


def _may_be_scan(page: Page, pictured: float, shapes: int, source: pdfium.PdfPage) -> bool:
    if not page.lines:
        return bool(raw.FPDFPage_CountObjects(source) or raw.FPDFPage_GetAnnotCount(source))
    if page.length <= PAGE_NUMBER_LENGTH:
        return pictured > 0.1 or shapes > 100  # letters may be drawn as outlines
    return page.length <= _STAMP_LENGTH and pictured > 0.5
