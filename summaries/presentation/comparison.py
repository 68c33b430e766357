"""The source beside up to four summaries of it, as chosen by the URL's `show` parameters."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase
from urllib.parse import urlencode
from uuid import UUID

from django.contrib.auth.models import User
from django.urls import reverse

from summaries import selectors
from summaries.core.errors import InputError
from summaries.presentation.columns import Column
from summaries.presentation.overview import Overview, overview_of
from summaries.presentation.sentences import Input
from summaries.presentation.texts import Text, default_texts, text_of

MAX_COLUMNS = 4


@dataclass(frozen=True)
class Comparison:
    overview: Overview  # of the summary whose page this is, which gives the documents their order
    texts: list[Text]
    is_default: bool  # the URL names no columns, so the extractive side is added once it exists

    @property
    def keys(self) -> list[str]:
        return [text.key for text in self.texts]

    @property
    def query(self) -> str:
        return "" if self.is_default else _query(self.keys)

    @property
    def address(self) -> str:
        return self.address_of([] if self.is_default else self.keys)

    def address_of(self, keys: Sequence[str]) -> str:
        return reverse("result", args=[self.overview.summary.id]) + (f"?{_query(keys)}" if keys else "")

    @property
    def is_full(self) -> bool:
        return len(self.texts) >= MAX_COLUMNS

    @property
    def is_active(self) -> bool:
        return any(text.overview.is_active for text in self.texts)

    @property
    def lacks_worker(self) -> bool:
        return any(text.lacks_worker for text in self.texts)

    @cached_property
    def inputs(self) -> list[Input]:
        """Empty until all have been read."""
        if self.overview.is_read:
            # Each column has its own Document instances, whose text its export menu needs.
            overviews = [self.overview, *(text.overview for text in self.texts)]
            selectors.load_texts([row for overview in overviews for row in overview.documents])
        return list(map(Input, self.overview.documents, self.overview.contents))

    @cached_property
    def shared_notes(self) -> list[str]:
        """Those true of every finished column, such as an unreadable page. They are said once."""
        notes = [text.notes for text in self.texts if text.result]
        return [note for note in notes[0] if all(note in others for others in notes)] if notes else []

    @cached_property
    def columns(self) -> list[Column]:
        columns = []
        for letter, text in zip(ascii_uppercase, self.texts, strict=False):
            others = [key for key in self.keys if key != text.key]
            columns.append(
                Column(
                    text,
                    letter,
                    self.overview,
                    self.inputs,
                    notes=[note for note in text.notes if note not in self.shared_notes],
                    shows_job=str(text.summary.id) not in others,
                    address_without=self.address_of(others) if others else "",
                )
            )
        return columns

    @property
    def announcement(self) -> str:
        """The status text that screen readers announce when it changes."""
        jobs = [column for column in self.columns if column.shows_job and not column.text.version]
        if len(jobs) == 1:
            return jobs[0].state
        return " ".join(f"{column.letter}: {column.state}" for column in jobs)


def comparison_of(owner: User, summary_id: UUID, keys: Sequence[str]) -> Comparison:
    overview = overview_of(selectors.get_summary(owner, summary_id))
    keys = list(dict.fromkeys(keys))
    if len(keys) > MAX_COLUMNS:
        raise InputError(f"A comparison holds {MAX_COLUMNS} summaries, and this address names {len(keys)}.")
    texts = [text_of(owner, key) for key in keys]
    for text in texts:
        if set(text.overview.documents) != set(overview.documents):
            raise InputError(
                "Only summaries of the same documents can stand side by side. "
                f"One is of “{overview.title}” and another of “{text.overview.title}”."
            )
    return Comparison(overview, texts or default_texts(overview), is_default=not keys)


def _query(keys: Sequence[str]) -> str:
    return urlencode({"show": keys}, doseq=True)
