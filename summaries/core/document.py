"""A document is one text that never changes. Everything else is offsets into it, in code points."""

from bisect import bisect_right
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self

PageUnit = Literal["page", "slide", "row"]

READER_VERSION = 2  # raised whenever the same file may be read differently
# A header is "Item | Cost", and a row under it "Item: Roof; Cost: £40".
COLUMN_SEPARATOR, LABEL_END, CELL_END = " | ", ": ", "; "


class BlockKind(StrEnum):
    PARAGRAPH = "paragraph"
    LIST_ITEM = "list_item"
    HEADING = "heading"
    TABLE = "table"  # whose cells could not be told apart
    HEADER = "header"  # of the rows that follow
    ROW = "row"
    CAPTION = "caption"
    CODE = "code"
    FOOTNOTE = "footnote"
    REFERENCE = "reference"
    CONTENTS = "contents"

    @property
    def is_prose(self) -> bool:
        return self in (BlockKind.PARAGRAPH, BlockKind.LIST_ITEM)


class Block(NamedTuple):
    start: int
    end: int
    kind: BlockKind
    level: int = 0  # of a heading or a list item, from 1


class Sentence(NamedTuple):
    start: int
    end: int
    block: int  # index into Document.blocks


class PageStart(NamedTuple):
    """Where a page, slide or row begins. That may be in the middle of a sentence."""

    start: int
    number: int


class TimeStart(NamedTuple):
    """Where a subtitle or a stretch of speech begins, and when."""

    start: int
    seconds: int


@dataclass(frozen=True)
class Document:
    title: str  # empty when the document does not give one
    language: str  # ISO 639-1
    text: str
    blocks: tuple[Block, ...]
    sentences: tuple[Sentence, ...]
    pages: tuple[PageStart, ...] = ()
    notes: tuple[str, ...] = ()  # what was not read, as sentences for the user
    page_unit: PageUnit = "page"  # what `pages` counts; rows are numbered as a spreadsheet shows them
    times: tuple[TimeStart, ...] = ()

    @cached_property
    def holds_comments(self) -> bool:
        """Whether it is one column of a table, with a text of its own in each row."""
        return self.page_unit == "row" and all(block.kind.is_prose for block in self.blocks)

    def page_at(self, offset: int) -> int | None:
        """The page or slide. A row is not a page that could be cited or opened."""
        return None if self.page_unit == "row" else self._number_at(offset)

    def time_at(self, offset: int) -> int | None:
        index = bisect_right(self.times, offset, key=lambda time: time.start)
        return self.times[index - 1].seconds if index else None

    def place_at(self, offset: int) -> str:
        """For people: "page 3", "slide 2", "row 17", "2:05", "1:02:05", or nothing."""
        if (seconds := self.time_at(offset)) is not None:
            hours, minutes = divmod(seconds // 60, 60)
            return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"
        number = self._number_at(offset)
        return "" if number is None else f"{self.page_unit} {number}"

    def _number_at(self, offset: int) -> int | None:
        index = bisect_right(self.pages, offset, key=lambda page: page.start)
        return self.pages[index - 1].number if index else None

    def layout(self) -> dict[str, Any]:
        """Every field but the text, ready for JSON."""
        return {
            "title": self.title,
            "language": self.language,
            "blocks": [list(block) for block in self.blocks],
            "sentences": [list(sentence) for sentence in self.sentences],
            "pages": [list(page) for page in self.pages],
            "notes": list(self.notes),
            "page_unit": self.page_unit,
            "times": [list(time) for time in self.times],
        }

    @classmethod
    def from_layout(cls, text: str, layout: dict[str, Any]) -> Self:
        return cls(
            title=layout["title"],
            language=layout["language"],
            text=text,
            blocks=tuple(
                Block(start, end, BlockKind(kind), level) for start, end, kind, level in layout["blocks"]
            ),
            sentences=tuple(Sentence(*sentence) for sentence in layout["sentences"]),
            pages=tuple(PageStart(*page) for page in layout["pages"]),
            notes=tuple(layout["notes"]),
            page_unit=layout["page_unit"],
            times=tuple(TimeStart(*time) for time in layout["times"]),
        )
