"""Which reading of a page to keep, its own text or OCR's, and the record of what could not be read."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from workers.readers.progress import check_pace, report

from . import tesseract
from .garbled import agree
from .layout import Page
from .ocr import Scanner
from .tesseract import Image

PAGE_NUMBER_LENGTH = 20


@dataclass
class PagesRead:
    pages: list[Page] = field(default_factory=list)
    title: str = ""  # as the file states it
    has_xfa: bool = False
    unread: set[int] = field(default_factory=set)
    pictures: set[int] = field(default_factory=set)  # pages read except for a picture
    pictures_read: set[int] = field(default_factory=set)  # pages with text from a picture
    hidden: set[int] = field(default_factory=set)
    struck: set[int] = field(default_factory=set)
    partly_garbled: set[int] = field(default_factory=set)
    awaiting_tesseract: set[int] = field(default_factory=set)
    missing_packs: dict[int, str] = field(default_factory=dict)  # by page


class Need(NamedTuple):
    """Why a page goes to OCR."""

    is_check: bool = False  # its own text may be sound
    pack: str = ""  # its language, if that is known


def scan(reading: PagesRead, needs: dict[int, Need], draw: Callable[[int], tuple[Image, int]]) -> None:
    """`draw` gives a page's picture and its dots per inch."""
    installed = tesseract.installed_languages() if needs else set()
    if not installed - {"osd"}:
        reading.awaiting_tesseract.update(number for number, need in needs.items() if not need.is_check)
    reading.missing_packs = {
        number: need.pack for number, need in needs.items() if need.pack not in {"", *installed}
    }
    if installed - {"osd"}:
        packs = {number: need.pack for number, need in needs.items() if number not in reading.missing_packs}
        started = time.monotonic()
        for done, (scanned, missing_pack, had_struck) in enumerate(Scanner(installed).scan(packs, draw), 1):
            check_pace(done, len(packs), time.monotonic() - started, "scanned pages")
            report(f"Recognising text: page {done:,} of {len(packs):,}")
            _choose(reading, scanned, missing_pack, needs[scanned.number].is_check)
            if had_struck and reading.pages[scanned.number - 1] is scanned:
                reading.struck.add(scanned.number)
    reading.unread |= {page.number for page in reading.pages if not page.lines}
    reading.unread |= reading.awaiting_tesseract | reading.missing_packs.keys()
    reading.partly_garbled -= reading.unread | {page.number for page in reading.pages if page.scanned}


def _choose(reading: PagesRead, scanned: Page, missing_pack: str, is_check: bool) -> None:
    own = reading.pages[scanned.number - 1]
    if is_check:
        fuller = own.number in reading.partly_garbled and scanned.length > own.length
        if fuller or (scanned.length > own.length / 2 and not agree(own.plain, scanned.plain)):
            reading.pages[own.number - 1] = scanned
    elif missing_pack:
        reading.missing_packs[own.number] = missing_pack
    # Prefer OCR only if it finds much more: a slide with a background picture has exact text already.
    elif scanned.length > 1.3 * own.length:
        reading.pages[own.number - 1] = scanned
    elif not agree(own.plain, scanned.plain):
        (reading.unread if own.length <= PAGE_NUMBER_LENGTH else reading.pictures).add(own.number)
