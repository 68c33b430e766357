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

from summaries.core.document import CELL_END, COLUMN_SEPARATOR, LABEL_END, Block, BlockKind, Document
from summaries.core.packed import column

_HEADING_LEVELS_ABOVE = 2  # the page's title and the pane's
_ROWS = '<div class="table rows" tabindex="0"><table>{}</table></div>'
_OWN_NUMBER = re.compile(r"\(?(?:\d{1,3}|[a-z]|[ivx]{1,4})[.)] |\d[\d.]+ |[☐☒☑□]")
_ELEMENT = '<{0} class="{1}" dir="auto" data-start="{2}" data-end="{3}"{5}>{4}</{0}>'


class _Piece(NamedTuple):
    place: str  # the page, slide, row or time that begins here, if one does
    text: str


def source_html(document: Document, start: int, end: int) -> str:
    """A block that crosses either offset is cut there."""
    groups = []
    for wrapper, run in groupby(_elements(document, start, end), key=lambda element: element[0]):
        html = format_html_join("\n", "{}", ((element,) for _, element in run))
        groups.append(format_html(wrapper, html))
    return format_html_join("\n", "{}", ((group,) for group in groups))


def _elements(document: Document, start: int, end: int) -> Iterator[tuple[str, str]]:
    """Each block's element, after the markup that goes around a run of its kind."""
    ends, owners = column(document.blocks, 1), column(document.sentences, 2)
    inside = range(bisect_right(ends, start), bisect_left(column(document.blocks, 0), end))
    cited = set(owners[bisect_left(owners, inside.start) : bisect_left(owners, inside.stop)])
    if labels := _labels_above(document, inside.start) if inside else []:
        yield _ROWS, format_html("<tr>{}</tr>", format_html_join("", "<th>{}</th>", zip(labels)))
    for index in inside:
        whole = document.blocks[index]
        block = whole._replace(start=max(whole.start, start), end=min(whole.end, end))
        previous_end = start if whole.start < start else ends[index - 1] if index else 0
        pieces, text = _pieces(document, block, previous_end), document.text[block.start : block.end]
        if block.kind == BlockKind.HEADER:
            labels = text.split(COLUMN_SEPARATOR)
            yield _ROWS, _row(block, pieces, _cells(labels, "th"))
        elif block.kind == BlockKind.ROW:
            yield _ROWS, _row(block, pieces, _labelled_cells(text, labels if block == whole else []))
        else:
            yield (
                "<ul>{}</ul>" if block.kind == BlockKind.LIST_ITEM else "{}",
                _element(block, pieces, index in cited),
            )
            labels = []


def _labels_above(document: Document, index: int) -> list[str]:
    """The header of a table that began in an earlier part."""
    kinds, is_row = column(document.blocks, 2), document.blocks[index].kind == BlockKind.ROW
    above = next((at for at in range(index, -1, -1) if kinds[at] != kinds[index]), index) if is_row else index
    start, end, kind, _ = document.blocks[above]
    return document.text[start:end].split(COLUMN_SEPARATOR) if is_row and kind == BlockKind.HEADER else []


def _row(block: Block, pieces: list[_Piece], cells: str) -> str:
    unit, _, number = pieces[0].place.partition(" ")
    # A sheet's rows are numbered at their side, where a line across each would break up the table.
    places = [] if unit == "row" else [piece.place for piece in pieces if piece.place]
    markers = format_html_join(
        "", '<tr class="place"><td colspan="100">{}</td></tr>', zip(map(_marker, places))
    )
    side = format_html(' data-row="{}"', number) if unit == "row" else ""
    return format_html(
        '{}<tr data-start="{}" data-end="{}"{}>{}</tr>', markers, block.start, block.end, side, cells
    )


def _labelled_cells(text: str, labels: list[str]) -> str:
    """Under their header, the labels in a row's text need not be shown."""
    openings = [f"{label}{LABEL_END}" if label else "" for label in labels]
    if not any(opening and opening in text for opening in openings):
        return _cells(text.split(COLUMN_SEPARATOR))
    cells = []
    for place, opening in enumerate(openings):
        later = [one for one in openings[place + 1 :] if one]
        if not text.startswith(opening) or (not opening and text.startswith(tuple(later))):
            cells.append(("", "", ""))
            continue
        end = next((at for one in later if (at := text.find(CELL_END + one)) >= 0), len(text))
        cells.append((opening, text[len(opening) : end], text[end : end + len(CELL_END)]))
        text = text[end + len(CELL_END) :]
    cell = '<td><span class="unseen">{}</span>{}<span class="unseen">{}</span></td>'
    cells += [("", text, "")] * bool(text)
    return mark_safe("".join(format_html(cell, *one) if any(one) else "<td></td>" for one in cells))


def _element(block: Block, pieces: list[_Piece], is_cited: bool) -> str:
    tag, style, content = "p", str(block.kind), _plain
    match block.kind:
        case BlockKind.HEADING:
            tag = f"h{min(block.level + _HEADING_LEVELS_ABOVE, 6)}"
        case BlockKind.LIST_ITEM:
            tag, style = "li", "numbered" if _OWN_NUMBER.match(pieces[0].text) else style
            style += f" depth-{min(block.level, 4)}" * (block.level > 1)
        case BlockKind.TABLE:
            tag, content = "div", _table
        case BlockKind.CODE:
            tag = "div"
    if not is_cited and block.kind != BlockKind.HEADING:
        style += " unused"
    html = format_html_join("", "{}{}", ((_marker(piece.place), content(piece.text)) for piece in pieces))
    # A wide table scrolls, which a keyboard can do only with the focus on it.
    focus = mark_safe(' tabindex="0"') if block.kind == BlockKind.TABLE else ""
    return format_html(_ELEMENT, tag, style, block.start, block.end, html, focus)


def _plain(text: str) -> str:
    return text


def _table(text: str) -> str:
    rows = [line.split(COLUMN_SEPARATOR) for line in text.split("\n")]
    if all(len(row) == 1 for row in rows):
        return format_html("<code>{}</code>", text)  # lined up with spaces
    ends = ["\n"] * (len(rows) - 1) + [""]
    html = format_html_join(
        "", "<tr>{}</tr>", ((_cells(row, end=end),) for row, end in zip(rows, ends, strict=True))
    )
    return format_html("<table>{}</table>", html)


def _cells(row: list[str], tag: str = "td", end: str = "") -> str:
    separators = [COLUMN_SEPARATOR] * (len(row) - 1) + [end]
    return format_html_join(
        "", f'<{tag}>{{}}<span class="unseen">{{}}</span></{tag}>', zip(row, separators, strict=True)
    )


def _marker(place: str) -> str:
    # Empty, and labelled by CSS, so that it adds nothing to the text.
    return place and format_html('<span class="page-start" data-place="{}"></span>', place.capitalize())


def _pieces(document: Document, block: Block, previous_end: int) -> list[_Piece]:
    if document.times:  # a mark at every subtitle would break up each sentence
        return [_Piece(document.place_at(block.start), document.text[block.start : block.end])]

    pages = document.pages
    starts = column(pages, 0)
    first, inside = bisect_left(starts, previous_end), bisect_right(starts, block.start)
    last = bisect_left(starts, block.end)

    pieces = []
    start, place = block.start, document.place_at(block.start) if inside > first else ""
    for page in pages[inside:last]:
        pieces.append(_Piece(place, document.text[start : page.start]))
        start, place = page.start, document.place_at(page.start)
    return [*pieces, _Piece(place, document.text[start : block.end])]
