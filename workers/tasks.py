"""The two jobs: read a document, and write a summary."""

import threading
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any
from uuid import UUID, uuid4

from django.db.models import Case, F, Value, When

from summaries.core import document as core_document
from summaries.core.errors import AmbiguousColumnError, InputError
from summaries.core.request import Options, Progress
from summaries.core.words import count_words
from summaries.models import Document, Summary
from summaries.services import jobs
from summaries.services.claims import claim
from workers.attempt import Abandoned, Attempt
from workers.engine.readers.isolated import read_isolated
from workers.engine_child import Request
from workers.engine_process import EngineProcess


@dataclass
class Tasks:
    engine: EngineProcess
    worker_id: UUID = field(default_factory=uuid4)
    stopping: threading.Event = field(default_factory=threading.Event)

    def read_document(self, job_id: UUID) -> None:
        if held := claim(Document, job_id, self.worker_id):
            Attempt(held, self.stopping).run(self._read)
            jobs.advance(Summary.objects.filter(documents=job_id))

    def write_summary(self, job_id: UUID) -> None:
        if held := claim(Summary, job_id, self.worker_id):
            Attempt(held, self.stopping).run(self._summarize)
            with suppress(Abandoned):
                self.engine.settle(self._abandon_if_stopping)

    def _read(self, attempt: Attempt) -> dict[str, Any]:
        attempt.save(progress={"stage": "Reading", "round": None}, columns=[])
        row = Document.objects.filter(pk=attempt.claim.job_id).first()
        if row is None:
            raise Abandoned
        try:
            content = read_isolated(Path(row.file.path), row.file_name, attempt.tick, column=row.column)
        except AmbiguousColumnError as error:
            attempt.save(columns=error.columns)
            raise
        fields = {"text": content.text, "layout": content.layout(), "words": count_words(content.text)}
        if title := content.title[: Document._meta.get_field("title").max_length]:
            # Decided in the UPDATE, since the user may rename the document while it is read.
            fields["title"] = Case(When(title_is_given=True, then=F("title")), default=Value(title))
        return fields

    def _summarize(self, attempt: Attempt) -> dict[str, Any]:
        def report(progress: Progress) -> None:
            preview = {"preview": list(map(asdict, progress.extractive))} if progress.extractive else {}
            attempt.save(progress={"stage": progress.stage, "round": progress.round}, **preview)

        report(Progress("Starting"))
        row = Summary.objects.filter(pk=attempt.claim.job_id).first()
        if row is None:
            raise Abandoned
        documents = [_content(item.document) for item in row.inputs.select_related("document")]
        if not documents:
            raise InputError("The document has been deleted.")
        request = Request(documents, row.method, Options(**row.options))
        return {"result": self.engine.summarize(request, report, attempt.tick).to_dict()}

    def _abandon_if_stopping(self) -> None:
        if self.stopping.is_set():
            raise Abandoned


def _content(row: Document) -> core_document.Document:
    # A title that the user typed guides extraction. One made from a file name would mislead it.
    return replace(row.content(), title=row.title) if row.title_is_given else row.content()
