"""PDF files: pages become lines, lines become paragraphs, and cut paragraphs are joined again."""

from pathlib import Path

from summaries.core.errors import InputError
from workers.engine.text.draft import Draft

from .furniture import drop_furniture
from .hyphens import LineJoiner
from .kinds import assign_kinds, find_title
from .layout import Page, usual_size
from .notes import reading_notes, refusal
from .pages import read_pages
from .paragraphs import page_paragraphs
from .rejoin import rejoin, to_blocks


def read(path: Path) -> Draft:
    reading = read_pages(path)
    pages = reading.pages
    if len(reading.unread) == len(pages):
        raise InputError(refusal(reading))
    body_size = _body_size(pages)
    drop_furniture(pages, body_size)
    paragraphs = [paragraph for page in pages for paragraph in page_paragraphs(page)]
    if not paragraphs:
        raise InputError(refusal(reading))
    assign_kinds(paragraphs, body_size)
    title = find_title(paragraphs, body_size)
    joiner = LineJoiner([row.text for paragraph in paragraphs for row in paragraph.rows])
    return Draft(to_blocks(rejoin(paragraphs, reading.unread), joiner), title, reading_notes(reading))


def _body_size(pages: list[Page]) -> float:
    """The size of most running text. OCR only estimates sizes, so scanned pages are scaled to match."""
    sizes = {page.number: usual_size(span for line in page.lines for span in line.spans) for page in pages}
    typeset = (span for page in pages if not page.scanned for line in page.lines for span in line.spans)
    body = usual_size(typeset) or max(sizes.values()) or 10.0
    for page in pages:
        if page.scanned:
            for line in page.lines:
                line.size = line.spans[0].size = line.size * body / sizes[page.number]
    return body
