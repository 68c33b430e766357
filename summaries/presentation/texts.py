"""What a column can show: a summary, its extractive side, or a saved version. Each has a key for URLs."""

import re
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.contrib.auth.models import User

from summaries import selectors
from summaries.core import summary as core
from summaries.core.catalog import DEFAULT_METHOD, MethodKind, get_method
from summaries.core.errors import InputError
from summaries.core.layout import notes_beside
from summaries.core.weights import WORD_VECTORS
from summaries.jobs.heartbeats import live_worker_count
from summaries.jobs.kinds import Queue, queue_for
from summaries.models import Status, Summary, Version
from summaries.presentation.overview import Overview, overview_of
from summaries.presentation.wording import with_style

EXTRACTIVE = "extractive"

_ID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_KEY = re.compile(rf"v\.(?P<version>{_ID})|(?P<summary>{_ID})(?:\.(?P<side>{EXTRACTIVE}))?")


def key_of(summary: Summary, side: str = "", version: Version | None = None) -> str:
    if version:
        return f"v.{version.id}"
    return f"{summary.id}.{side}" if side else str(summary.id)


def extractive_title(summary: Summary) -> str:
    if summary.is_question:
        return "Nearest passages"
    is_rewritten = summary.options.get("rewrite")
    return with_style(
        summary, "The extract before rewriting" if is_rewritten else get_method("extract").label
    )


@dataclass(frozen=True)
class Text:
    overview: Overview
    side: str = ""
    version: Version | None = None

    @property
    def summary(self) -> Summary:
        return self.overview.summary

    @property
    def key(self) -> str:
        return key_of(self.summary, self.side, self.version)

    @property
    def title(self) -> str:
        if self.version:
            return self.version.name
        if self.side or self._is_only_extracted:
            return extractive_title(self.summary)
        return with_style(
            self.summary, "Revised summary" if self.summary.instruction else self.overview.choice.label
        )

    @property
    def _is_only_extracted(self) -> bool:
        """The loop had no writer for it."""
        is_loop = self.summary.method == DEFAULT_METHOD
        return is_loop and bool(self.result and self.result.key_points and not self.result.extractive)

    @property
    def kind(self) -> str:
        if self.version:
            return "version"
        return EXTRACTIVE if self.side or self._is_only_extracted else self.overview.choice.kind

    @cached_property
    def result(self) -> core.Summary | None:
        return self.summary.content() if self.summary.status == Status.SUCCEEDED else None

    @property
    def is_read_in_part(self) -> bool:
        """The writer stopped at the worker's limit, which the request could lift."""
        reading = self.result.reading if self.result else None
        is_lifted = self.summary.options.get("read_all") or self.summary.instruction
        return bool(reading and reading.is_partial and not is_lifted)

    @property
    def can_be_revised(self) -> bool:
        return not self.side and self.summary.is_written_prose

    @cached_property
    def before(self) -> tuple[core.SummarySentence, ...]:
        """The sentences that it is a revision of, once it is finished."""
        is_revision = self.summary.instruction and self.result and not (self.side or self.version)
        return self.summary.revision.content().sentences if is_revision else ()

    @property
    def language(self) -> str:
        return self.result.language if self.result and not self.side else ""

    @property
    def notes(self) -> list[str]:
        return notes_beside(self.result) if self.result else []

    @property
    def trained(self) -> list[str]:
        """The name and version of each user-trained model that the summary used."""
        if not self.result:
            return []
        choice, models = self.overview.choice, self.result.models
        asked = {choice.method.name: choice.model, WORD_VECTORS: choice.vectors}
        return [models[subject] for subject, name in asked.items() if name and subject in models]

    @cached_property
    def sentences(self) -> tuple[core.SummarySentence, ...]:
        """While the job runs, a text has its draft: the extract, or the sentences checked so far."""
        if self.version:
            return self.version.content()
        if self.result:
            return self.result.extractive if self.side else self.result.sentences
        checked = self.summary.progress.get("checked", []) if self.overview.is_active else []
        preview = self.summary.preview if self.kind == MethodKind.EXTRACTIVE else checked
        return tuple(map(core.SummarySentence.from_dict, preview))

    @cached_property
    def lacks_worker(self) -> bool:
        awaited = queue_for(self.summary) if self.overview.is_read else Queue.READ
        return self.overview.is_active and not live_worker_count(awaited)


def default_texts(overview: Overview) -> list[Text]:
    main, extractive = Text(overview), Text(overview, EXTRACTIVE)
    return [main, extractive] if main.kind == MethodKind.ABSTRACTIVE and extractive.sentences else [main]


def text_of(user: User, key: str) -> Text:
    if not (parts := _KEY.fullmatch(key)):
        raise InputError("Part of the address does not name a summary. It may have been cut short.")
    version = selectors.get_version(user, UUID(parts["version"])) if parts["version"] else None
    summary = selectors.get_summary(user, version.summary_id if version else UUID(parts["summary"]))
    return Text(overview_of(summary), parts["side"] or "", version)
