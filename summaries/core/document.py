"""A document is one text that never changes. Everything else is offsets into it, in code points."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from itertools import accumulate
from typing import Any, Literal, NamedTuple, Self

from summaries.core.packed import Packed, column, pack, unpack
from summaries.core.words import count_words

PageUnit = Literal["page", "slide", "row"]

READER_VERSION = 3  # raised whenever the same file may be read differently
ALL_COLUMNS = "*"  # in place of the name of a table's text column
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


class Rating(NamedTuple):
    """What the writer of a table's row gave, in tenths, since there are half stars."""

    row: int
    tenths: int


class Embeddings(NamedTuple):
    """Some sentences' vectors, as the engine packed them."""

    embedder: str  # its name and revision
    starts: bytes
    vectors: bytes


_KINDS = list(BlockKind)  # stored by number, so a new kind goes last


def _block(start: int, end: int, kind: int, level: int) -> Block:
    return Block(start, end, _KINDS[kind], level)


@dataclass(frozen=True)
class Document:
    title: str  # empty when the document does not give one
    language: str  # ISO 639-1
    text: str
    blocks: Sequence[Block]
    sentences: Sequence[Sentence]
    pages: Sequence[PageStart] = ()
    notes: tuple[str, ...] = ()  # what was not read, as sentences for the user
    page_unit: PageUnit = "page"  # what `pages` counts; rows are numbered as a spreadsheet shows them
    times: Sequence[TimeStart] = ()
    ratings: Sequence[Rating] = ()
    columns: tuple[str, ...] = ()  # of a table: those that could be read as its text
    column: str = ""  # the one that was, unless all were
    embeddings: Sequence[Embeddings] = field(default=(), compare=False, repr=False)  # from earlier summaries

    @cached_property
    def words_before(self) -> Sequence[int]:
        """For each sentence and for the end, how many words the earlier sentences hold."""
        return [0, *accumulate(count_words(self.text[start:end]) for start, end, _ in self.sentences)]

    def blocks_of(self, kind: BlockKind) -> list[Block]:
        wanted = _KINDS.index(kind) if isinstance(self.blocks, Packed) else kind
        return [self.blocks[index] for index, one in enumerate(column(self.blocks, 2)) if one == wanted]

    @cached_property
    def holds_comments(self) -> bool:
        """Whether it is one column of a table, with a text of its own in each row."""
        return self.page_unit == "row" and all(block.kind.is_prose for block in self.blocks)

    def is_one_review(self, documents: int) -> bool:
        """As one of that many documents. If it is not, each of its rows or paragraphs is a review."""
        return documents > 1 and not self.holds_comments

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

    def place_of(self, start: int, end: int) -> str:
        """As `place_at`, or "pages 3–4"."""
        first, last = self.page_at(start), self.page_at(end - 1)
        return self.place_at(start) if first == last or not first else f"{self.page_unit}s {first}–{last}"

    def rating_at(self, offset: int) -> float | None:
        tenths = self._tenths.get(self._number_at(offset) or 0)
        return None if tenths is None else tenths / 10

    @cached_property
    def _tenths(self) -> dict[int, int]:
        return dict(zip(column(self.ratings, 0), column(self.ratings, 1), strict=True))

    def _number_at(self, offset: int) -> int | None:
        index = bisect_right(self._page_starts, offset)
        return self.pages[index - 1].number if index else None

    @cached_property
    def _page_starts(self) -> Sequence[int]:
        return column(self.pages, 0)

    def layout(self) -> dict[str, Any]:
        """All that was read but the text, ready for JSON."""
        return {
            "title": self.title,
            "language": self.language,
            "blocks": pack(
                (start, end, _KINDS.index(kind), level) for start, end, kind, level in self.blocks
            ),
            "sentences": pack(self.sentences),
            "words_before": pack([self.words_before]),
            "pages": pack(self.pages),
            "notes": list(self.notes),
            "page_unit": self.page_unit,
            "times": pack(self.times),
            "ratings": pack(self.ratings),
            "columns": list(self.columns),
            "column": self.column,
        }

    @classmethod
    def from_layout(cls, text: str, layout: dict[str, Any], lazily: bool = False) -> Self:
        """`lazily` suits a page, which uses few of the rows, and not the engine, which uses each often."""

        def rows(name: str, row: Callable[..., Any], width: int) -> Sequence[Any]:
            packed = Packed(unpack(layout[name]), row, width)
            return packed if lazily else tuple(packed)

        document = cls(
            title=layout["title"],
            language=layout["language"],
            text=text,
            blocks=rows("blocks", _block, 4),
            sentences=rows("sentences", Sentence, 3),
            pages=rows("pages", PageStart, 2),
            notes=tuple(layout["notes"]),
            page_unit=layout["page_unit"],
            times=rows("times", TimeStart, 2),
            ratings=rows("ratings", Rating, 2),
            columns=tuple(layout.get("columns", ())),
            column=layout.get("column", ""),
        )
        vars(document)["words_before"] = unpack(layout["words_before"])
        return document
