"""Every page's lines, from its text layer where that is usable and by OCR where it is not."""

import re
from dataclasses import dataclass, field
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from summaries.core.errors import InputError
from summaries.core.limits import MAX_PAGES

from . import tesseract
from .layout import Page
from .ocr import Scanner
from .tables import gather_tables, survey, table_boxes
from .text_layer import read_text_layer

_STAMP_LENGTH = 300  # characters; no more than this over a large image may be a stamp on a scan
_PAGE_NUMBER_LENGTH = 20
_UNMAPPED = re.compile("[\x00-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")


@dataclass
class Reading:
    pages: list[Page] = field(default_factory=list)
    unread: set[int] = field(default_factory=set)
    awaiting_tesseract: set[int] = field(default_factory=set)
    missing_packs: dict[int, str] = field(default_factory=dict)  # by page


def read_pages(path: Path) -> Reading:
    with _open(path) as document:
        if len(document) > MAX_PAGES:
            raise InputError(f"This PDF has {len(document):,} pages; the limit is {MAX_PAGES:,}.")
        tables, garbled = {}, set()
        for parsed in survey(path):
            tables[parsed.page_num] = table_boxes(parsed)
            if parsed.complexity and parsed.complexity.is_garbled:
                garbled.add(parsed.page_num)
        reading, to_scan = Reading(), []
        for number in range(1, len(document) + 1):
            try:
                source = document[number - 1]
                page, as_shown = read_text_layer(source, number)
            except pdfium.PdfiumError:
                reading.pages.append(Page(number, 0))
                continue
            if number in garbled or _is_unmapped(page):
                page = Page(number, page.height)
            if _may_be_scan(source, page):
                to_scan.append(number)
            elif as_shown:
                gather_tables(page, tables.get(number, []))
            reading.pages.append(page)
            source.close()
        if to_scan:
            _scan(document, to_scan, reading)
    reading.unread |= {page.number for page in reading.pages if not page.lines}
    return reading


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


def _is_unmapped(page: Page) -> bool:
    """A font without a character map yields codes that are not letters."""
    text = "".join(span.text for line in page.lines for span in line.spans)
    return len(_UNMAPPED.findall(text)) > 0.25 * len(text)


def _may_be_scan(source: pdfium.PdfPage, page: Page) -> bool:
    if page.length > _STAMP_LENGTH:
        return False
    if not page.lines:
        return bool(raw.FPDFPage_CountObjects(source) or raw.FPDFPage_GetAnnotCount(source))
    covered, shapes = 0.0, 0
    for drawn in source.get_objects():
        shapes += drawn.type == raw.FPDF_PAGEOBJ_PATH
        if drawn.type == raw.FPDF_PAGEOBJ_IMAGE:
            while drawn.container:  # bounds inside a form are in the form's own units
                drawn = drawn.container
            left, bottom, right, top = drawn.get_bounds()
            covered += (right - left) * (top - bottom)
    share = covered / max(source.get_width() * source.get_height(), 1)
    return share > 0.5 or (page.length <= _PAGE_NUMBER_LENGTH and (share > 0.1 or shapes > 100))


def _scan(document: pdfium.PdfDocument, numbers: list[int], reading: Reading) -> None:
    installed = tesseract.installed_languages()
    if not installed - {"osd"}:
        reading.awaiting_tesseract.update(numbers)
        reading.unread.update(numbers)
        return
    for scanned, missing_pack in Scanner(installed).scan(document, numbers):
        own = reading.pages[scanned.number - 1]
        if missing_pack:
            reading.missing_packs[own.number] = missing_pack
            reading.unread.add(own.number)
        # A slide or cover with a picture behind its words keeps the exact text that it has.
        elif scanned.length > 1.3 * own.length:
            reading.pages[own.number - 1] = scanned
        elif own.length <= _PAGE_NUMBER_LENGTH and not scanned.lines:
            reading.unread.add(own.number)
