"""The changes between two versions. In a source, `document` is 0 for the old and 1 for the new."""

from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any

from summaries.core.summary import Source


class ChangeKind(StrEnum):
    ADDED = "added"
    REMOVED = "removed"
    CHANGED = "changed"
    MOVED = "moved"  # word for word. One that was edited too is `changed`


class ChangeAspect(StrEnum):
    """What a change touches. All but the last two rank it first."""

    NEGATION = "negation"
    OBLIGATION = "obligation"
    FIGURE = "figure"
    DATE = "date"
    NAME = "name"  # of a party, a place or a defined term
    REFERENCE = "reference"
    COLUMN = "column"
    CAPITALS = "capitals"
    PUNCTUATION = "punctuation"

    @property
    def is_slight(self) -> bool:
        return self in (ChangeAspect.CAPITALS, ChangeAspect.PUNCTUATION)


@dataclass(frozen=True)
class Replacement:
    """The words that differ, with enough around them to be read alone."""

    old: str
    new: str


@dataclass(frozen=True)
class Change:
    kind: ChangeKind
    old: Source | None
    new: Source | None
    position: int = 0  # among the changes, in the order of the text
    heading: str = ""  # or the clause's number
    aspects: tuple[ChangeAspect, ...] = ()
    replacements: tuple[Replacement, ...] = ()
    old_marks: tuple[tuple[int, int], ...] = ()  # the spans of each quote that differ
    new_marks: tuple[tuple[int, int], ...] = ()
    is_moved: bool = False

    @property
    def sources(self) -> tuple[Source, ...]:
        return tuple(source for source in (self.old, self.new) if source)

    @property
    def is_in_same_words(self) -> bool:
        """As when a reference now points elsewhere. Then the two quotes do not explain themselves."""
        return any(one.old == one.new for one in self.replacements)

    @property
    def action(self) -> str:
        return "Moved and changed" if self.is_moved and self.replacements else self.kind.capitalize()

    @property
    def label(self) -> str:
        """Such as "Changed · Rent · figure, date"."""
        return " · ".join(filter(None, [self.action, self.heading, ", ".join(self.aspects)]))


@dataclass(frozen=True)
class ChangeLine:
    text: str
    change: int  # index into the report's changes
    sources: tuple[Source, ...]


@dataclass(frozen=True)
class ChangeReport:
    changes: tuple[Change, ...]  # the weightiest first
    overview: str  # such as "3 changes: 2 changed, 1 removed."
    summary: tuple[ChangeLine, ...]
    further: int  # changes that the summary does not mention
    notes: tuple[str, ...]  # what was not read, and so not compared

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)
