"""A summary's title, documents and status, for the result page and the history."""

import math
from dataclasses import dataclass
from functools import cached_property

from summaries import selectors
from summaries.core import document as core_document
from summaries.core.choices import Choice
from summaries.core.request import Options
from summaries.core.speakers import Senders
from summaries.core.styles import Division, SummaryStyle
from summaries.jobs.estimates import seconds_left
from summaries.jobs.scheduling import jobs_ahead
from summaries.models import Document, Status, Summary
from summaries.presentation.reading import left_out_titles
from summaries.presentation.wording import counted

_ROUNDED_SECONDS = 10


@dataclass(frozen=True)
class Overview:
    summary: Summary
    documents: list[Document]

    @property
    def title(self) -> str:
        if self.summary.title:
            return self.summary.title
        if self.summary.is_question:
            return str(self.summary.options["focus"])
        first, others = self.documents[0].title, len(self.documents) - 1
        return f"Digest of “{first}” and {others} more" if others else first

    @property
    def choice(self) -> Choice:
        return Choice.of(self.summary.method, self.summary.options)

    @cached_property
    def style(self) -> SummaryStyle:
        return Options(**self.summary.options).chosen_style()

    @property
    def has_themes(self) -> bool:
        return self.style.division is Division.THEMES

    @property
    def source_words(self) -> int:
        return sum(document.words for document in self.documents)

    @property
    def is_read(self) -> bool:
        return all(document.status == Status.SUCCEEDED for document in self.documents)

    @cached_property
    def contents(self) -> list[core_document.Document]:
        """Empty until all have been read."""
        if not self.is_read:
            return []
        selectors.load_texts(self.documents)
        return [document.content() for document in self.documents]

    @cached_property
    def senders(self) -> Senders:
        return Senders(self.contents)

    @property
    def left_out(self) -> list[str]:
        """The titles of its unticked sections."""
        spans = self.summary.options["left_out"]
        return left_out_titles(self.contents, spans) if spans else []

    @property
    def later_documents(self) -> int:
        """How many readable ones its collection has gained."""
        if not (collection := self.summary.collection):
            return 0
        others = selectors.documents_in(collection).exclude(pk__in=[one.pk for one in self.documents])
        return others.exclude(status=Status.FAILED).count()

    @property
    def can_become_collection(self) -> bool:
        if self.summary.collection_id or self.summary.is_question or len(self.documents) < 2:
            return False
        return all(document.owner_id == self.summary.owner_id for document in self.documents)

    @property
    def unreadable(self) -> Document | None:
        if len(self.documents) > 1 and self.summary.status != Status.FAILED:
            return None  # a digest goes on without it
        return next((document for document in self.documents if document.status == Status.FAILED), None)

    @cached_property
    def omissions(self) -> list[str]:
        outcome = "was not searched" if self.summary.is_question else "is not in this digest"
        return [
            f"“{item.file_name}” could not be read and {outcome}. {item.refusal}"
            for item in selectors.omissions_of(self.summary)
        ]

    @property
    def status(self) -> Status:
        return Status.FAILED if self.unreadable else Status(self.summary.status)

    @property
    def is_active(self) -> bool:
        return self.summary.is_active and not self.unreadable

    @property
    def error(self) -> str:
        return (self.unreadable or self.summary).error

    @property
    def stage(self) -> str:
        if reading := next((one for one in self.documents if one.status == Status.RUNNING), None):
            if len(self.documents) > 1:
                return "Reading the documents"
            return "Reading the document" if reading.stage == "Reading" else reading.stage
        if self.summary.status == Status.QUEUED:
            return "Waiting for a worker"
        stage, number = self.summary.progress.get("stage", "Starting"), self.summary.progress.get("round")
        return f"{stage}, round {number}" if number else stage

    @property
    def percent_done(self) -> int | None:
        """Of the present stage."""
        done = self.summary.progress.get("done")
        return None if done is None else round(100 * done)

    @cached_property
    def outlook(self) -> str:
        """Its place in the queue, or the time that it has left. Empty if neither is known."""
        if self.summary.status == Status.QUEUED and self.is_read:
            ahead = jobs_ahead(self.summary)
            return f"{counted(ahead, 'job')} ahead of it" if ahead else "Next in the queue"
        seconds = seconds_left(self.summary, self.source_words)
        if seconds is None:
            return ""
        if seconds < -_ROUNDED_SECONDS:
            return "Taking longer than usual"
        if seconds < 90:
            return f"About {max(math.ceil(seconds / _ROUNDED_SECONDS), 1) * _ROUNDED_SECONDS} seconds left"
        return f"About {round(seconds / 60)} minutes left"


def overview_of(summary: Summary) -> Overview:
    return Overview(summary, selectors.documents_of(summary))
