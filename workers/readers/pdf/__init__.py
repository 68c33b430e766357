"""PDF files: pages become lines, lines become paragraphs, and cut paragraphs are joined again."""

from dataclasses import replace
from pathlib import Path

from summaries.core.errors import InputError
from workers.engine.text.draft import Draft, DraftBlock
from workers.engine.text.transcripts import find_transcript

from .furniture import drop_furniture
from .hyphens import LineJoiner
from .kinds import assign_kinds
from .layout import Page, usual_size
from .notes import reading_notes, refusal
from .pages import PagesRead, read_pages
from .paragraphs import page_paragraphs
from .rejoin import rejoin, to_blocks
from .title import find_title


def read(path: Path) -> Draft:
    reading = read_pages(path)
    if not (draft := draft_from_pages(reading)):
        raise InputError(refusal(reading))
    return draft


def draft_from_pages(reading: PagesRead) -> Draft | None:
    pages = reading.pages
    if len(reading.unread) == len(pages):
        return None
    body_size = _body_size(pages)
    drop_furniture(pages, body_size)
    paragraphs = [paragraph for page in pages for paragraph in page_paragraphs(page)]
    if not paragraphs:
        return None
    rows = [row for paragraph in paragraphs for row in paragraph.rows]
    spoken: list[DraftBlock] = []
    if transcript := find_transcript([DraftBlock(row.text, page=row.page) for row in rows]):
        before = set(map(id, rows[: transcript[0]]))
        paragraphs = [
            replace(one, rows=kept)
            for one in paragraphs
            if (kept := [row for row in one.rows if id(row) in before])
        ]
        spoken = transcript[1]
    assign_kinds(paragraphs, body_size)
    title = find_title(paragraphs, body_size, reading.title)
    blocks = to_blocks(rejoin(paragraphs, reading.unread), LineJoiner([row.text for row in rows]))
    return Draft(blocks + spoken, title, reading_notes(reading))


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
