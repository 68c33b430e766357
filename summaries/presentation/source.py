"""A document's text as the elements of the source pane.

The text inside each element is exactly its block's slice, because marks.js counts characters in it.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from django.utils.html import format_html, format_html_join
from django.utils.safestring import mark_safe

from summaries.core.document import Block, BlockKind, Document

_HEADING_LEVELS_ABOVE = 2  # the page's title and the pane's
_CELL_SEPARATOR = " | "
_OWN_NUMBER = re.compile(r"\(?(?:\d{1,3}|[a-z]|[ivx]{1,4})[.)] ")
_ELEMENT = '<{0} class="{1}" dir="auto" data-start="{2}" data-end="{3}"{5}>{4}</{0}>'


class _Piece(NamedTuple):
    place: str  # the page, slide, row or time that begins here, if one does
    text: str


def source_html(document: Document) -> str:
    groups = []
    for kind, run in groupby(_elements(document), key=lambda element: element[0]):
        html = format_html_join("\n", "{}", ((element,) for _, element in run))
        groups.append(format_html("<ul>{}</ul>", html) if kind == BlockKind.LIST_ITEM else html)
    return format_html_join("\n", "{}", ((group,) for group in groups))


def _elements(document: Document) -> Iterator[tuple[BlockKind, str]]:
    previous_end = 0
    for block in document.blocks:
        yield block.kind, _element(block, _pieces(document, block, previous_end))
        previous_end = block.end


def _element(block: Block, pieces: list[_Piece]) -> str:
    tag, style, content = "p", str(block.kind), _plain
    match block.kind:
        case BlockKind.HEADING:
            tag = f"h{min(block.level + _HEADING_LEVELS_ABOVE, 6)}"
        case BlockKind.LIST_ITEM:
            tag, style = "li", "numbered" if _OWN_NUMBER.match(pieces[0].text) else style
        case BlockKind.TABLE:
            tag, content = "div", _table
        case BlockKind.CODE:
            tag = "div"
    if not block.kind.is_prose and block.kind != BlockKind.HEADING:
        style += " unused"
    html = format_html_join("", "{}{}", ((_marker(piece.place), content(piece.text)) for piece in pieces))
    # A wide table scrolls, which a keyboard can do only with the focus on it.
    focus = mark_safe(' tabindex="0"') if block.kind == BlockKind.TABLE else ""
    return format_html(_ELEMENT, tag, style, block.start, block.end, html, focus)


def _plain(text: str) -> str:
    return text


def _table(text: str) -> str:
    rows = [line.split(_CELL_SEPARATOR) for line in text.split("\n")]
    if all(len(row) == 1 for row in rows):
        return format_html("<code>{}</code>", text)  # lined up with spaces
    ends = ["\n"] * (len(rows) - 1) + [""]
    html = format_html_join("", "<tr>{}</tr>", ((_cells(*row),) for row in zip(rows, ends, strict=True)))
    return format_html("<table>{}</table>", html)


def _cells(row: list[str], end: str) -> str:
    separators = [_CELL_SEPARATOR] * (len(row) - 1) + [end]
    return format_html_join("", "<td>{}<span hidden>{}</span></td>", zip(row, separators, strict=True))


def _marker(place: str) -> str:
    # Empty, and labelled by CSS, so that it adds nothing to the text.
    return place and format_html('<span class="page-start" data-place="{}"></span>', place.capitalize())


def _pieces(document: Document, block: Block, previous_end: int) -> list[_Piece]:
    if document.times:  # a mark at every subtitle would break up each sentence
        return [_Piece(document.place_at(block.start), document.text[block.start : block.end])]

    pages = document.pages
    first = bisect_left(pages, previous_end, key=lambda page: page.start)
    inside = bisect_right(pages, block.start, key=lambda page: page.start)
    last = bisect_left(pages, block.end, key=lambda page: page.start)

    pieces = []
    start, place = block.start, document.place_at(block.start) if inside > first else ""
    for page in pages[inside:last]:
        pieces.append(_Piece(place, document.text[start : page.start]))
        start, place = page.start, document.place_at(page.start)
    return [*pieces, _Piece(place, document.text[start : block.end])]
