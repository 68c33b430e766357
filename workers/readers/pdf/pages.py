"""Every page's lines, from its text layer where that is usable and by OCR where it is not."""

from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from summaries.core.errors import InputError
from summaries.core.limits import MAX_PAGES

from .drawing import read_drawing
from .garbled import drop_garbled_lines, is_doubtful, is_garbled, needed_pack
from .layout import Box, Page
from .line_numbers import drop_line_numbers
from .ocr import draw
from .scanning import PAGE_NUMBER_LENGTH, Need, PagesRead, scan
from .tables import Headers, find_tables, gather_ruled_tables, gather_tables
from .text_layer import read_text_layer

_STAMP_LENGTH = 300  # characters; no more than this over a large image may be a stamp on a scan
_ORNAMENT_LENGTH = 20
_CAPTIONS_LENGTH = 1_000
_ORNAMENT_SHARE = 0.04  # of the page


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
        for number in range(1, len(document) + 1):
            try:
                source = document[number - 1]
                if need := _read_page(source, number, tables.get(number, []), headers, reading):
                    to_scan[number] = need
                source.close()
            except pdfium.PdfiumError:
                reading.pages[number - 1 :] = [Page(number, 0)]
        scan(reading, to_scan, lambda number: draw(document[number - 1]))
    return reading


def _read_page(
    source: pdfium.PdfPage, number: int, tables: list[Box], headers: Headers, reading: PagesRead
) -> Need | None:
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
    elif any(share > _ORNAMENT_SHARE and (share < 0.8 or page.length < _CAPTIONS_LENGTH) for share in shares):
        # A larger picture under a full page of text is its background, or its scan.
        reading.pictures.update([number] * (not layer.is_over_scan))
    drop_line_numbers(page)
    gather_ruled_tables(page, layer.grids, layer.is_mirrored, headers)
    if layer.is_as_shown:
        gather_tables(page, tables)
    return need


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
