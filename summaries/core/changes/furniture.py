"""What the layout put into a text: page numbers, running lines, note marks and a table's repeated labels."""

import re
from collections import Counter
from collections.abc import Iterator

from summaries.core.document import CELL_END, COLUMN_SEPARATOR, LABEL_END, BlockKind, Document
from summaries.core.words import is_finished

Span = tuple[int, int]

_PAGE = r"(?i:page|seite|página) \d{1,4}"
_OF_PAGES = r" ?(?:of|von|de|sur|/) ?\d{1,4}\b"
_PAGE_LABEL = re.compile(
    rf"(?=[A-Z]){_PAGE}{_OF_PAGES}|{_PAGE}{_OF_PAGES}$"  # "see page 4 of 10 for more" is text
    rf"|^(?:{_PAGE}|第 ?\d+ ?页(?:\W*共 ?\d+ ?页)?)$"
    r"|^[-–—]? ?\d{1,4} [-–—]$|^[-–—]\d{1,4}[-–—]$",  # a reader may take the first dash for a bullet
    re.MULTILINE,
)
_NOTE_MARK = re.compile(r"(?<=\S)\[\d{1,3}\]")
_NOTE_NUMBER = re.compile(r"\[?\d{1,3}[\].]?(?= )")
_ENTRY = re.compile(
    r"(?P<title>[^\W\d](?:[^\d\n.·…]|\.(?! ?\.))*)(?P<leader>[.·… ]*)(?P<page>\d{1,4})\b(?!\.\d)"
)
_LONGEST_RUNNING_LINE = 120  # characters


def furniture_of(document: Document) -> Iterator[Span]:
    yield from _page_lines(document)
    yield from _pages_of_contents(document)
    if notes := document.blocks_of(BlockKind.FOOTNOTE):
        yield from (found.span() for found in _NOTE_MARK.finditer(document.text))
        yield from (
            found.span() for note in notes if (found := _NOTE_NUMBER.match(document.text, note.start))
        )
    header = ""
    for start, end, kind, _ in document.blocks:
        if kind == BlockKind.HEADER and document.text[start:end] == header:  # again, on the table's next page
            yield start, end
        if kind != BlockKind.ROW:
            header = document.text[start:end] if kind == BlockKind.HEADER else ""


def headers_of(document: Document) -> Iterator[list[str]]:
    for header in document.blocks_of(BlockKind.HEADER):
        yield document.text[header.start : header.end].split(COLUMN_SEPARATOR)


def column_labels(document: Document) -> Iterator[Span]:
    """A reader repeats the header in each row, but only where it could tell that there is one."""
    labels: list[str] = []
    for start, end, kind, _ in document.blocks:
        if kind == BlockKind.HEADER:
            labels = document.text[start:end].split(COLUMN_SEPARATOR)
        elif kind == BlockKind.ROW:
            row, reached = CELL_END + document.text[start:end], 0
            for label in filter(None, labels):
                if (at := row.find(CELL_END + label + LABEL_END, reached)) >= 0:
                    reached = at + len(label)
                    yield start + at, start + reached


def _page_lines(document: Document) -> Iterator[Span]:
    """Page labels, and the lines that stand beside most of them."""
    text, blocks = document.text, document.blocks
    yield from (found.span() for found in _PAGE_LABEL.finditer(text))
    short = {
        index: text[start:end]
        for index, (start, end, kind, _) in enumerate(blocks)
        if end - start <= _LONGEST_RUNNING_LINE and kind != BlockKind.ROW
    }
    labelled = [index for index, line in short.items() if _PAGE_LABEL.search(line)]
    beside = {
        index: _PAGE_LABEL.sub("", short[index])
        for label in labelled
        for index in (label - 1, label, label + 1)
        if index in short and not is_finished(short[index])
    }
    counts = Counter(beside.values())
    for index, line in beside.items():
        if counts[line] >= max(2, len(labelled) / 2):
            yield blocks[index].start, blocks[index].end


def _pages_of_contents(document: Document) -> Iterator[Span]:
    """Under "Contents", an insurance policy lists sums. An entry has a leader, or names a later heading."""
    lists = document.blocks_of(BlockKind.CONTENTS)
    openings = "\n".join(
        document.text[start : min(end, start + _LONGEST_RUNNING_LINE)].casefold()
        for start, end, kind, _ in (document.blocks if lists else ())
        if kind == BlockKind.HEADING
    )
    for start, end, _, _ in lists:
        for entry in _ENTRY.finditer(document.text, start, end):
            if len(entry["leader"].strip()) > 2 or entry["title"].strip().casefold() in openings:
                yield entry.span("page")
