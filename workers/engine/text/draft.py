"""What a reader hands over: blocks of raw text, before cleaning, offsets and sentences."""

from dataclasses import dataclass, field

from summaries.core.document import BlockKind, PageUnit


@dataclass
class DraftBlock:
    text: str
    kind: BlockKind = BlockKind.PARAGRAPH
    level: int = 0
    page: int | None = None  # where the block begins
    page_turns: list[tuple[int, int]] = field(
        default_factory=list
    )  # (offset in text, page that begins there)
    times: list[tuple[int, int]] = field(default_factory=list)  # (offset in text, seconds)


@dataclass
class Draft:
    blocks: list[DraftBlock]
    title: str = ""
    notes: list[str] = field(default_factory=list)
    page_unit: PageUnit = "page"
