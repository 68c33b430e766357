"""What a reader hands over: blocks of raw text, before cleaning, offsets and sentences."""

from dataclasses import dataclass, field

from summaries.core.document import BlockKind, PageUnit, Rating

UNREAD = "⍰"  # stands for what a reader could not read, and keeps its sentence out of summaries


@dataclass
class DraftBlock:
    text: str
    kind: BlockKind = BlockKind.PARAGRAPH
    level: int = 0  # of a heading; of a list item, any measure of its indent
    page: int | None = None  # where the block begins
    page_turns: list[tuple[int, int]] = field(
        default_factory=list
    )  # (offset in text, page that begins there)
    times: list[tuple[int, int]] = field(default_factory=list)  # (offset in text, seconds)
    speaker: str = ""  # shown before the text, and part of no sentence


@dataclass
class Draft:
    blocks: list[DraftBlock]
    title: str = ""
    notes: list[str] = field(default_factory=list)
    page_unit: PageUnit = "page"
    ratings: list[Rating] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    column: str = ""
