"""Every page's lines, from its text layer where that is usable and by OCR where it is not."""

import time
from dataclasses import dataclass, field
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from summaries.core.errors import InputError
from summaries.core.limits import MAX_PAGES, MAX_READ_SECONDS

from . import tesseract
from .garbled import agree, drop_garbled_lines, is_doubtful, is_garbled
from .layout import Page
from .ocr import Scanner
from .tables import find_tables, gather_tables
from .text_layer import read_text_layer

_STAMP_LENGTH = 300  # characters; no more than this over a large image may be a stamp on a scan
_PAGE_NUMBER_LENGTH = 20
_ORNAMENT_LENGTH = 20
_CAPTIONS_LENGTH = 1000  # a page with more text than this is not mostly picture
_PACE_SECONDS = 60  # of OCR, after which its pace is known


@dataclass
class PagesRead:
    pages: list[Page] = field(default_factory=list)
    unread: set[int] = field(default_factory=set)
    pictures: set[int] = field(default_factory=set)  # pages read except for a large picture
    partly_garbled: set[int] = field(default_factory=set)
    awaiting_tesseract: set[int] = field(default_factory=set)
    missing_packs: dict[int, str] = field(default_factory=dict)  # by page


def read_pages(path: Path) -> PagesRead:
    with _open(path) as document:
        if len(document) > MAX_PAGES:
            raise InputError(f"This PDF has {len(document):,} pages; the limit is {MAX_PAGES:,}.")
        tables = find_tables(path)
        reading, scans, doubtful = PagesRead(), [], []
        for number in range(1, len(document) + 1):
            try:
                source = document[number - 1]
                page, as_shown = read_text_layer(source, number)
            except pdfium.PdfiumError:
                reading.pages.append(Page(number, 0))
                continue
            if is_garbled(page.plain):
                page = Page(number, page.height)
            pictured, shapes = _artwork(source) if page.length <= _CAPTIONS_LENGTH else (0.0, 0)
            if drop_garbled_lines(page) > _ORNAMENT_LENGTH:
                reading.partly_garbled.add(number)
            if _may_be_scan(page, pictured, shapes, source):
                scans.append(number)
            elif number in reading.partly_garbled or is_doubtful(page.plain):
                doubtful.append(number)
            elif 0.3 < pictured < 0.8:  # more than that is a background, or a scan with its text layer
                reading.pictures.add(number)
            if as_shown:
                gather_tables(page, tables.get(number, []))
            reading.pages.append(page)
            source.close()
        if scans or doubtful:
            _scan(document, scans, doubtful, reading)
    reading.unread |= {page.number for page in reading.pages if not page.lines}
    reading.partly_garbled -= reading.unread | {page.number for page in reading.pages if page.scanned}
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


def _artwork(source: pdfium.PdfPage) -> tuple[float, int]:
    """The share of the page under images, and the number of drawn shapes."""
    covered, shapes = 0.0, 0
    for drawn in source.get_objects():
        shapes += drawn.type == raw.FPDF_PAGEOBJ_PATH
        if drawn.type == raw.FPDF_PAGEOBJ_IMAGE:
            bounds, form = drawn.get_bounds(), drawn.container
            while form:  # bounds inside a form are in the form's own units
                bounds, form = form.get_matrix().on_rect(*bounds), form.container
            covered += (bounds[2] - bounds[0]) * (bounds[3] - bounds[1])
    return covered / max(source.get_width() * source.get_height(), 1), shapes


def _may_be_scan(page: Page, pictured: float, shapes: int, source: pdfium.PdfPage) -> bool:
    if not page.lines:
        return bool(raw.FPDFPage_CountObjects(source) or raw.FPDFPage_GetAnnotCount(source))
    if page.length <= _PAGE_NUMBER_LENGTH:
        return pictured > 0.1 or shapes > 100  # letters may be drawn as outlines
    return page.length <= _STAMP_LENGTH and pictured > 0.5


def check_pace(done: int, total: int, seconds: float) -> None:
    """Refuse early a scan that would only be stopped at the time limit."""
    if seconds >= _PACE_SECONDS and total > (fitting := done * MAX_READ_SECONDS / seconds):
        raise InputError(
            f"This PDF has {total:,} scanned pages. This machine can read about {fitting:,.0f} within the "
            f"limit of {MAX_READ_SECONDS // 60} minutes. Split it into smaller files."
        )


def _scan(document: pdfium.PdfDocument, scans: list[int], doubtful: list[int], reading: PagesRead) -> None:
    installed = tesseract.installed_languages()
    if not installed - {"osd"}:
        reading.awaiting_tesseract.update(scans)
        reading.unread.update(scans)
        return
    numbers, started = scans + doubtful, time.monotonic()
    for done, (scanned, missing_pack) in enumerate(Scanner(installed).scan(document, numbers), 1):
        check_pace(done, len(numbers), time.monotonic() - started)
        own = reading.pages[scanned.number - 1]
        if own.number in doubtful:
            fuller = own.number in reading.partly_garbled and scanned.length > own.length
            if fuller or (scanned.length > own.length / 2 and not agree(own.plain, scanned.plain)):
                reading.pages[own.number - 1] = scanned
        elif missing_pack:
            reading.missing_packs[own.number] = missing_pack
            reading.unread.add(own.number)
        # Prefer OCR only if it finds much more: a slide with a background picture has exact text already.
        elif scanned.length > 1.3 * own.length:
            reading.pages[own.number - 1] = scanned
        elif not agree(own.plain, scanned.plain):
            (reading.unread if own.length <= _PAGE_NUMBER_LENGTH else reading.pictures).add(own.number)
