"""The source beside up to four summaries of it, as chosen by the URL's `show` parameters."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase
from urllib.parse import urlencode
from uuid import UUID

from django.contrib.auth.models import User
from django.http import Http404
from django.urls import reverse

from summaries import selectors
from summaries.core.catalog import MethodKind
from summaries.core.errors import InputError
from summaries.models import Status, Summary
from summaries.presentation.columns import Column
from summaries.presentation.overview import Overview
from summaries.presentation.sentences import Input
from summaries.presentation.texts import EXTRACTIVE, Text, default_texts, key_of, text_of

MAX_COLUMNS = 4


@dataclass(frozen=True)
class Comparison:
    user: User  # who is looking at it
    overview: Overview  # of the summary whose page this is, which gives the documents their order
    texts: list[Text]
    is_default: bool  # the URL names no columns, so the extractive side is added once it exists
    deleted: int = 0  # how many of the URL's columns no longer exist

    @property
    def keys(self) -> list[str]:
        return [text.key for text in self.texts]

    @property
    def keys_to_come(self) -> list[str]:
        """With the extractive side that the default columns are still waiting for."""
        main = self.texts[0]
        is_awaited = self.is_default and main.kind == MethodKind.ABSTRACTIVE and not main.result
        return [main.key, key_of(main.summary, EXTRACTIVE)] if is_awaited else self.keys

    @property
    def pattern(self) -> Summary:
        """What a new column takes after: the page's own summary, unless that has been removed."""
        shown = [text.summary for text in self.texts]
        return self.overview.summary if self.overview.summary in shown else shown[0]

    @property
    def query(self) -> str:
        return "" if self.is_default else _query(self.keys)

    @property
    def address(self) -> str:
        return self.address_of([] if self.is_default else self.keys)

    def address_of(self, keys: Sequence[str]) -> str:
        return reverse("result", args=[self.overview.summary.id]) + (f"?{_query(keys)}" if keys else "")

    def text_of(self, key: str) -> Text | None:
        return next((text for text in self.texts if text.key == key), None)

    def stands_for_its_summary(self, text: Text) -> bool:
        """What a summary offers is shown once: with its last version here, or else with its own text."""
        own = [one for one in self.texts if one.summary == text.summary and not one.side]
        versions = [one for one in own if one.version]
        return bool(own) and text.key == (versions or own)[-1].key

    @property
    def shares_variants(self) -> bool:
        """Whether colleagues will see a summary that is added here."""
        collection = selectors.editable_collection(self.user, self.pattern.shared_in_id)
        return bool(collection and self.pattern.collection_id and collection.members.exists())

    def may_edit(self, text: Text) -> bool:
        return selectors.may_edit(self.user, text.summary)

    @property
    def is_full(self) -> bool:
        return len(self.texts) >= MAX_COLUMNS

    @property
    def is_active(self) -> bool:
        return any(text.overview.is_active for text in self.texts)

    @property
    def tab_state(self) -> str:
        """For the tab's title: the stage of a job that is still active, or how the jobs ended."""
        overviews = [text.overview for text in self.texts]
        if active := next((one for one in overviews if one.is_active), None):
            return active.stage
        return next((str(one.status.label) for one in overviews if one.status != Status.SUCCEEDED), "Ready")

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
                    revisions=[
                        one
                        for one in self.texts
                        if one is not text and one.before and one.before == text.sentences
                    ],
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


def comparison_of(user: User, summary_id: UUID, keys: Sequence[str]) -> Comparison:
    """Passes over what has been deleted, so that a bookmark still opens the rest."""
    keys = list(dict.fromkeys(keys))
    if len(keys) > MAX_COLUMNS:
        raise InputError(f"A comparison holds {MAX_COLUMNS} summaries, and this address names {len(keys)}.")
    texts = [text for key in keys if (text := _unless_deleted(user, key))]
    deleted, own = len(keys) - len(texts), _unless_deleted(user, str(summary_id))
    if not (own or texts):
        raise Http404
    overview = (own or texts[0]).overview
    for text in texts:
        if set(text.overview.documents) != set(overview.documents):
            raise InputError(
                "Only summaries of the same documents can stand side by side. "
                f"One is of “{overview.title}” and another of “{text.overview.title}”."
            )
    texts = [text for text in texts if not _never_came(text, texts)]
    return Comparison(user, overview, texts or default_texts(overview), is_default=not texts, deleted=deleted)


def _unless_deleted(user: User, key: str) -> Text | None:
    try:
        return text_of(user, key)
    except Http404:
        if selectors.was_deleted(UUID(max(key.split("."), key=len))):
            return None
        raise


def _never_came(text: Text, texts: Sequence[Text]) -> bool:
    """An extractive side that was awaited beside its summary, which then ended without one."""
    is_beside_summary = any(other.key == key_of(text.summary) for other in texts)
    return bool(text.side and text.result and not text.sentences and is_beside_summary)


def _query(keys: Sequence[str]) -> str:
    return urlencode({"show": keys}, doseq=True)
