"""A long text is sent in parts: the first with its page, and the others when they come into view."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from summaries.core import document as core_document
from summaries.core.document import COLUMN_SEPARATOR, BlockKind
from summaries.core.packed import column
from summaries.models import Document
from summaries.presentation.source import source_html

PART_CHARACTERS = 20_000
PART_BLOCKS = 200
PART_CELLS = 2_000  # empty ones too, which have no characters
SENT_AT_ONCE = 200_000  # characters of HTML
_CHARACTERS_A_LINE = 80


class Pane(NamedTuple):
    """What the source pane shows of one document."""

    document: Document
    language: str
    html: SafeString
    is_whole: bool

    @property
    def address(self) -> str:
        return reverse("source_part", args=[self.document.id])


def panes_of(documents: Sequence[Document], contents: Sequence[core_document.Document]) -> list[Pane]:
    panes, room = [], SENT_AT_ONCE
    for document, content in zip(documents, contents, strict=True):
        parts, is_whole = [], True
        for (start, first), (end, last) in pairwise(_bounds(content)):
            if is_whole := room > 0:
                parts.append(part_html(content, start, end))
                room -= len(parts[-1])
            else:
                lines = (end - start) // _CHARACTERS_A_LINE + last - first + 1
                parts.append(
                    f'<div class="part" data-from="{start}" data-to="{end}" data-lines="{lines}"></div>'
                )
        panes.append(Pane(document, content.language, mark_safe("".join(parts)), is_whole))
    return panes


def part_html(content: core_document.Document, start: int, end: int) -> str:
    """With the bounds of its sentences, for uses.js."""
    starts, ends = column(content.sentences, 0), column(content.sentences, 1)
    inside = range(bisect_right(ends, start), bisect_right(starts, end - 1))
    bounds = ",".join(f"[{starts[index]},{ends[index]}]" for index in inside)
    element = '<div class="part" data-from="{}" data-to="{}" data-sentences="[{}]">{}</div>'
    return format_html(element, start, end, bounds, source_html(content, start, end))


def _bounds(content: core_document.Document) -> Iterator[tuple[int, int]]:
    """Offsets, each with the number of its block. A part ends with a block, or else a sentence, if it can."""
    blocks, sentences, start = column(content.blocks, 0), column(content.sentences, 0), 0
    headers = content.blocks_of(BlockKind.HEADER)
    width = 1 + max((content.text.count(COLUMN_SEPARATOR, one.start, one.end) for one in headers), default=0)
    most = min(PART_BLOCKS, max(PART_CELLS // width, PART_BLOCKS // 10))
    while start < len(content.text):
        yield start, (block := bisect_right(blocks, start) - 1)
        limit = min([start + PART_CHARACTERS, *blocks[block + most : block + most + 1]])
        nearest = (starts[at - 1] for starts in (blocks, sentences) if (at := bisect_right(starts, limit)))
        start = limit if limit >= len(content.text) else next((one for one in nearest if one > start), limit)
    yield len(content.text), len(blocks) - 1
