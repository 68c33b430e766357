"""The text in the pictures of a page that has text of its own."""

import time
from dataclasses import replace

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from rapidfuzz.fuzz import partial_ratio

from summaries.core import limits
from summaries.core.document import BlockKind
from summaries.core.words import count_words, is_finished
from workers.engine.text.draft import DraftBlock
from workers.readers.progress import report

from . import tesseract
from .drawing import Drawing, Rect, read_drawing
from .hyphens import LineJoiner
from .kinds import assign_kinds
from .layout import Box, Line, Page, usual_size
from .ocr import USABLE_IN_PICTURE, Scanner, render
from .paragraphs import page_paragraphs
from .rejoin import rejoin, to_blocks
from .scanning import PagesRead

_ORNAMENT_SHARE = 0.04  # of the page
_CAPTIONS_LENGTH = 1_000
_LOWEST_LINE = 10  # points
_MOST_PICTURES = 500  # on a page
_SHARE_OF_TIME = 0.1
_SAME_TEXT = 92  # of 100
_BORDER = 12  # pixels. tesseract misses letters that touch the edge
_LONGEST_LABEL = 4  # words


def find_pictures(drawing: Drawing, page: Rect, text_length: int) -> list[Rect]:
    """Those large enough to hold text. Pieces that touch are one picture."""
    area, whole = max(page.width * page.height, 1), list[Rect]()
    for _, picture in drawing.pictures[:_MOST_PICTURES]:
        # A large picture under a full page of text is its background, or its scan.
        is_background = picture.width * picture.height > 0.8 * area and text_length >= _CAPTIONS_LENGTH
        if not is_background and picture.touches(page):
            for other in [one for one in whole if one.touches(picture.grown(1))]:
                whole.remove(other)
                picture = picture.union(other)
            whole.append(picture)
    return [
        one
        for one in (picture.within(page) for picture in whole)
        if min(one.width, one.height) > _LOWEST_LINE
        and (one.width * one.height > _ORNAMENT_SHARE * area or one.width > page.width / 3)
    ]


def read_pictures(document: pdfium.PdfDocument, reading: PagesRead, pictures: dict[int, list[Rect]]) -> None:
    """Adds each picture's text to its page. `reading.pictures` gains the pages where none could be read."""
    places = [(number, box) for number, boxes in pictures.items() for box in boxes]
    installed = tesseract.installed_languages() if places else set()
    unread, seen = dict(enumerate(places)), set[str]()

    def draw(index: int) -> tuple[tesseract.Image, int]:
        return _draw(document[places[index][0] - 1], places[index][1])

    packs = dict.fromkeys(unread, "")
    scans = Scanner(installed, USABLE_IN_PICTURE).scan(packs, draw) if installed - {"osd"} else ()
    deadline = time.monotonic() + _SHARE_OF_TIME * limits.MAX_READ_SECONDS
    for found, _, had_struck in scans:
        report(f"Reading pictures: {found.number + 1:,} of {len(places):,}")
        if found.lines:
            number, box = unread.pop(found.number)
            page = reading.pages[number - 1]
            # A letterhead is read once, and a picture may have its own text laid over it.
            if found.plain not in seen and not _is_part_of(page, found):
                source = document[number - 1]
                _add(page, found, _shown(box, source).placed_in(_shown(Rect(*source.get_bbox()), source)))
                reading.pictures_read.add(number)
                reading.struck.update([number] * had_struck)
            seen.add(found.plain)
        if time.monotonic() > deadline:
            break
    reading.pictures -= reading.pictures_read
    reading.pictures.update(number for number, _ in unread.values())


def _is_part_of(page: Page, found: Page) -> bool:
    return (
        partial_ratio(found.plain, page.plain, score_cutoff=_SAME_TEXT) > 0 and page.length > found.length / 2
    )


def _shown(box: Rect, page: pdfium.PdfPage) -> Rect:
    return box.turned(page.get_rotation() // 90)


def _draw(page: pdfium.PdfPage, box: Rect) -> tuple[tesseract.Image, int]:
    """Without the page's own text, which has been read."""
    for text, _ in read_drawing(page).texts:
        raw.FPDFPageObj_SetIsActive(text, False)
    box, whole = _shown(box, page), _shown(Rect(*page.get_bbox()), page)
    crop = (box.left - whole.left, box.bottom - whole.bottom, whole.right - box.right, whole.top - box.top)
    image, dpi = render(page, crop=crop, may_draw_forms=False)
    page.close()
    return np.pad(image, _BORDER, constant_values=int(np.median(image))), dpi


def _add(page: Page, found: Page, box: Box) -> None:
    paragraphs = page_paragraphs(found)
    assign_kinds(paragraphs, usual_size(span for line in found.lines for span in line.spans))
    joiner = LineJoiner([line.plain for line in found.lines])
    blocks = [_as_part_of_figure(block) for block in to_blocks(rejoin(paragraphs, set()), joiner)]
    left, top, right, _ = box
    page.pictures += [Line([], left, right, top + found.lines[0].baseline, 0, blocks)] * bool(blocks)


def _as_part_of_figure(block: DraftBlock) -> DraftBlock:
    """A label or a button is no sentence, and a picture's heading is not one of the document's."""
    if not (block.kind.is_prose or block.kind is BlockKind.HEADING):
        return block
    pieces = block.text.split()
    has_icons = sum(not any(map(str.isalnum, piece)) for piece in pieces) > len(pieces) / 8
    if (has_icons or count_words(block.text) <= _LONGEST_LABEL) and not is_finished(block.text):
        return replace(block, kind=BlockKind.CAPTION, level=0)
    return block if block.kind.is_prose else replace(block, kind=BlockKind.PARAGRAPH, level=0)
