"""The parts of a document that can be left out of a summary."""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from math import ceil
from typing import NamedTuple

from summaries.core.document import BlockKind, Document
from summaries.core.packed import column

MAX_PAGE_RANGES = 20

_Opening = tuple[int, str, int]  # start, title, heading level


class Section(NamedTuple):
    """A heading's own text: the span and the word count exclude its subsections."""

    title: str
    start: int
    end: int
    words: int  # in sentences, since nothing else can reach a summary
    parent: int | None = None  # index among the sections


def sections_of(document: Document) -> list[Section]:
    """Sections by heading, or else by page range. Empty if fewer than two would have words."""
    for openings in (_headings(document), _page_ranges(document)):
        sections = _nest(_measure(document, openings))
        if sum(section.words > 0 for section in sections) > 1:
            return sections
    return []


def left_out(sections: Sequence[Section], ticked: Collection[int]) -> list[Section]:
    """The unticked sections with words. Unticking a heading with no text also unticks its subsections."""
    hidden: set[int | None] = set()
    for index, section in enumerate(sections):
        if section.parent in hidden or not (section.words or index in ticked):
            hidden.add(index)
    return [s for index, s in enumerate(sections) if s.words and (index in hidden or index not in ticked)]


def _headings(document: Document) -> list[_Opening]:
    headings = [
        (start, document.text[start:end], level)
        for start, end, _, level in document.blocks_of(BlockKind.HEADING)
    ]
    deepest = max((level for _, _, level in headings), default=0)
    return [(0, "Before the first heading", deepest), *headings]


def _page_ranges(document: Document) -> list[_Opening]:
    pages, unit = document.pages, document.page_unit.capitalize()
    size = ceil(len(pages) / MAX_PAGE_RANGES) or 1
    openings = []
    for index in range(0, len(pages), size):
        first, last = pages[index], pages[min(index + size, len(pages)) - 1]
        title = f"{unit} {first.number}" if first == last else f"{unit}s {first.number}–{last.number}"
        openings.append((first.start if index else 0, title, 1))
    return openings


def _measure(document: Document, openings: list[_Opening]) -> list[tuple[Section, int]]:
    starts, before = column(document.sentences, 0), document.words_before
    ends = [*(start for start, _, _ in openings[1:]), len(document.text)]
    measured = []
    for (start, title, level), end in zip(openings, ends, strict=False):
        words = before[bisect_left(starts, end)] - before[bisect_left(starts, start)]
        measured.append((Section(title, start, end, words), level))
    return measured


def _nest(measured: list[tuple[Section, int]]) -> list[Section]:
    """Gives each its parent, and drops those with no words in or beneath them."""
    kept: list[tuple[Section, int]] = []
    next_level = 0  # of the next section with words, unless a heading that ends this one comes first
    for section, level in reversed(measured):
        if section.words or next_level > level:
            kept.append((section, level))
            next_level = level
        else:
            next_level = min(next_level, level)

    sections: list[Section] = []
    above: list[tuple[int, int]] = []
    for section, level in reversed(kept):
        while above and above[-1][1] >= level:
            above.pop()
        sections.append(section._replace(parent=above[-1][0] if above else None))
        above.append((len(sections) - 1, level))
    return sections
