"""The jobs, named as in `broker.TASKS`: read a document, write a summary, and find keywords."""

import math
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any
from uuid import UUID, uuid4

from django.db.models import Case, F, Value, When

from summaries.core import document as core_document
from summaries.core.catalog import get_method
from summaries.core.digest_size import check_digest_size
from summaries.core.errors import AmbiguousColumnError, InputError
from summaries.core.request import Options, Progress
from summaries.core.summary import Summary as SummaryContent
from summaries.core.words import count_words
from summaries.models import Analysis, AnyJob, Document, Summary
from summaries.services import jobs, trained
from summaries.services.claims import claim
from workers.attempt import Abandoned, Attempt
from workers.engine.readers.isolated import read_isolated
from workers.engine_child import AnalysisRequest, PairingRequest, Request, SummaryRequest
from workers.engine_process import EngineProcess


@dataclass
class Tasks:
    engine: EngineProcess
    worker_id: UUID = field(default_factory=uuid4)
    stopping: threading.Event = field(default_factory=threading.Event)
    read_seconds: float = math.inf  # a reading that takes longer is postponed

    def read_document(self, job_id: UUID) -> None:
        if held := claim(Document, job_id, self.worker_id):
            Attempt(held, self.stopping).run(self._read)
            jobs.advance(Summary.objects.filter(documents=job_id))

    def write_summary(self, job_id: UUID) -> None:
        self._run_in_engine(Summary, job_id, _summary_request)

    def analyse(self, job_id: UUID) -> None:
        self._run_in_engine(Analysis, job_id, _analysis_request)

    def _run_in_engine(self, model: type[AnyJob], job_id: UUID, request_of: Callable[[Any], Request]) -> None:
        if held := claim(model, job_id, self.worker_id):
            Attempt(held, self.stopping).run(partial(self._ask_engine, request_of))
            with suppress(Abandoned):
                self.engine.settle(self._abandon_if_stopping)

    def _read(self, attempt: Attempt) -> dict[str, Any]:
        postpone_at = time.monotonic() + self.read_seconds

        def tick() -> None:
            attempt.tick()
            if time.monotonic() > postpone_at:
                attempt.claim.postpone()
                raise Abandoned

        attempt.save(progress={"stage": "Reading", "round": None}, columns=[])
        row = Document.objects.filter(pk=attempt.claim.job_id).first()
        if row is None:
            raise Abandoned
        try:
            content = read_isolated(Path(row.file.path), row.file_name, tick, column=row.column)
        except AmbiguousColumnError as error:
            attempt.save(columns=error.columns)
            raise
        fields = {"text": content.text, "layout": content.layout(), "words": count_words(content.text)}
        if title := content.title[: Document._meta.get_field("title").max_length]:
            # Decided in the UPDATE, since the user may rename the document while it is read.
            fields["title"] = Case(When(title_is_given=True, then=F("title")), default=Value(title))
        return fields

    def _ask_engine(self, request_of: Callable[[Any], Request], attempt: Attempt) -> dict[str, Any]:
        def report(progress: Progress) -> None:
            preview = {"preview": list(map(asdict, progress.extractive))} if progress.extractive else {}
            attempt.save(progress={"stage": progress.stage, "round": progress.round}, **preview)

        report(Progress("Starting"))
        row = attempt.claim.model.objects.filter(pk=attempt.claim.job_id).first()
        if row is None:
            raise Abandoned
        answer = self.engine.ask(request_of(row), report, attempt.tick)
        return {"result": answer.to_dict() if isinstance(answer, SummaryContent) else asdict(answer)}

    def _abandon_if_stopping(self) -> None:
        if self.stopping.is_set():
            raise Abandoned


def _summary_request(row: Summary) -> Request:
    documents = [_content(item.document) for item in row.inputs.select_related("document")]
    if not documents:
        raise InputError("The document has been deleted.")
    size = sum(row.documents.values_list("words", flat=True))
    # Checked again, since they may not have been read when it was asked for.
    check_digest_size(len(documents), size)
    options = Options(**row.options)
    if options.own_length:
        size -= sum(count_words(documents[at].text[start:end]) for at, start, end in options.left_out)
        options = replace(options, words=get_method(row.method).default_words(size))
        Summary.objects.filter(pk=row.pk).update(options=asdict(options))
    return SummaryRequest(documents, row.method, options, trained.pinned_weights(row))


def _analysis_request(row: Analysis) -> Request:
    documents = [document.content() for document in row.documents.order_by("created_at", "pk")]
    if not documents:
        raise Abandoned  # deleted with its document
    return PairingRequest(documents) if row.collection_id else AnalysisRequest(documents[0])


def _content(row: Document) -> core_document.Document:
    # A title that the user typed guides extraction. One made from a file name would mislead it.
    return replace(row.content(), title=row.title) if row.title_is_given else row.content()
