"""Two versions and their changes, for the page, the export and the API alike."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django.urls import reverse

from summaries import selectors
from summaries.core.changes.compare import check_size, compare
from summaries.core.changes.lines import line_for
from summaries.core.changes.report import Change, ChangeReport
from summaries.core.errors import InputError
from summaries.core.summary import Source
from summaries.models import Document, Status
from summaries.presentation.sentences import Input, Link, is_named_pdf


class NotReadError(InputError):
    pass


class Quotation(NamedTuple):
    """One side of a change."""

    side: str  # "Old" or "New"
    place: str
    language: str
    runs: list[tuple[str, bool]]  # each with whether it differs
    address: str  # of the passage in the text as read
    original: Link | None

    @property
    def citation(self) -> str:
        return ", ".join(filter(None, [self.side, self.place]))


class ShownChange(NamedTuple):
    number: int  # from 1, by rank
    change: Change
    old: Quotation | None
    new: Quotation | None

    @property
    def line(self) -> str:
        return line_for(self.change)

    @property
    def quotations(self) -> list[Quotation]:
        return [one for one in (self.old, self.new) if one]


@dataclass(frozen=True)
class Versions:
    old: Input
    new: Input
    report: ChangeReport

    @property
    def notes(self) -> list[str]:
        """Two readings of the same words can differ if one is from an earlier reader."""
        outdated = [
            f"{side} version: An older reader read it. Reading it again may remove false changes."
            for side, item in (("Old", self.old), ("New", self.new))
            if item.document.is_outdated
        ]
        return [*self.report.notes, *outdated]

    def shown(self, index: int) -> ShownChange:
        change = self.report.changes[index]
        old = _quotation("Old", self.old, change.old, change.old_marks) if change.old else None
        new = _quotation("New", self.new, change.new, change.new_marks) if change.new else None
        return ShownChange(index + 1, change, old, new)


def versions_of(old: Document, new: Document) -> Versions:
    """The caller has checked who may read them."""
    for document in (old, new):
        if document.is_active:
            raise NotReadError(f"“{document.title}” has not been read yet. Try again once it has been.")
        if document.status != Status.SUCCEEDED:
            raise NotReadError(f"“{document.title}” was not read. {document.error}".strip())
        check_size(document.words)
    selectors.load_texts([old, new])
    before, after = (Input(document, document.content(lazily=False)) for document in (old, new))
    return Versions(before, after, compare(before.content, after.content))


def _quotation(side: str, item: Input, source: Source, marks: tuple[tuple[int, int], ...]) -> Quotation:
    address = reverse("document", args=[item.document.id], query={"passage": f"{source.start}-{source.end}"})
    original = item.link_at(source.start) if source.page and is_named_pdf(item.document) else None
    place = item.content.place_of(source.start, source.end)
    return Quotation(side, place, item.content.language, list(_runs(source.quote, marks)), address, original)


def _runs(quote: str, marks: tuple[tuple[int, int], ...]) -> Iterator[tuple[str, bool]]:
    reached = 0
    for start, end in marks:
        yield quote[reached:start], False
        yield quote[start:end], True
        reached = end
    yield quote[reached:], False
