"""A document's text, cut into the elements of the source pane."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from django.utils.html import format_html, format_html_join

from summaries.core.document import Block, BlockKind, Document

_HEADING_LEVELS_ABOVE = 2  # the page's title and the pane's
_PAGE_MARKER = '<span class="page-start" data-page="{}"></span>'
_CELL_SEPARATOR = " | "


class Piece(NamedTuple):
    page: int | None  # the page that begins here, if one does
    text: str

    @property
    def marker(self) -> str:
        # Empty, and labelled by CSS, so that it adds nothing to the text.
        return "" if self.page is None else format_html(_PAGE_MARKER, self.page)

    @property
    def rows(self) -> list[list[str]]:
        return [row.split(_CELL_SEPARATOR) for row in self.text.splitlines()]


@dataclass(frozen=True)
class Passage:
    """One block. Its pieces add up to the exact slice, because marks.js counts characters in them."""

    block: Block
    pieces: list[Piece]

    @property
    def heading_level(self) -> int:
        return min(max(self.block.level, 1) + _HEADING_LEVELS_ABOVE, 6)

    @property
    def html(self) -> str:
        return format_html_join("", "{}{}", ((piece.marker, piece.text) for piece in self.pieces))


class Run(NamedTuple):
    """Neighbouring blocks of one kind, such as the items of a list."""

    kind: BlockKind
    passages: list[Passage]


def runs_of(document: Document) -> list[Run]:
    passages = []
    previous_end = 0
    for block in document.blocks:
        passages.append(Passage(block, _pieces(document, block, previous_end)))
        previous_end = block.end
    return [Run(kind, list(run)) for kind, run in groupby(passages, lambda passage: passage.block.kind)]


def _pieces(document: Document, block: Block, previous_end: int) -> list[Piece]:
    pages = document.pages
    first = bisect_left(pages, previous_end, key=lambda page: page.start)
    inside = bisect_right(pages, block.start, key=lambda page: page.start)
    last = bisect_left(pages, block.end, key=lambda page: page.start)

    pieces = []
    start, number = block.start, pages[inside - 1].number if inside > first else None
    for page in pages[inside:last]:
        pieces.append(Piece(number, document.text[start : page.start]))
        start, number = page
    return [*pieces, Piece(number, document.text[start : block.end])]
