"""One function for each kind of job, named as in `summaries.jobs.kinds`. Each returns the fields to store."""

import time
from collections.abc import Callable
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any
from uuid import UUID

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Case, F, Value, When

from summaries import selectors
from summaries.core import document as core_document
from summaries.core.addresses import LINKS_ARE_OFF
from summaries.core.catalog import get_method
from summaries.core.digest_size import check_digest_size
from summaries.core.errors import AmbiguousColumnError, InputError
from summaries.core.request import Options, Progress, Reporter
from summaries.core.words import count_words
from summaries.jobs.outages import unless_database_is_away
from summaries.models import Analysis, Document, Summary
from summaries.services import access, collections, deletion, embeddings, quotas, trained
from summaries.services.documents import add_file, earlier_upload, keep_fetched
from workers.jobs.attempt import Abandoned, Attempt
from workers.jobs.fetching import fetch
from workers.readers.isolated import read_isolated


def read_document(row: Document, attempt: Attempt) -> dict[str, Any]:
    def tick() -> None:
        attempt.tick()
        if time.monotonic() > attempt.postpone_at:
            attempt.lease.postpone()
            raise Abandoned

    def report(stage: str) -> None:
        attempt.save(progress={"stage": stage, "round": None})

    if row.needs_fetching and (settings.LINKS or not row.file):
        report("Fetching the link")
        _fetch(row, attempt, tick)
    attempt.save(progress={"stage": "Reading", "round": None}, columns=[])
    try:
        content = read_isolated(
            Path(row.file.path),
            row.file_name,
            tick,
            column=row.column,
            report=report,
            keep=partial(_keep_attachments, row, attempt),
        )
    except AmbiguousColumnError as error:
        attempt.save(columns=error.columns)
        raise
    fields = {"text": content.text, "layout": content.layout(), "words": count_words(content.text)}
    fields["reader_version"] = core_document.READER_VERSION
    if title := content.title[: Document._meta.get_field("title").max_length]:
        # Decided in the UPDATE, since the user may rename the document while it is read.
        fields["title"] = Case(When(title_is_given=True, then=F("title")), default=Value(title))
    return fields


def _keep_attachments(row: Document, attempt: Attempt, files: list[tuple[str, Path]]) -> list[str]:
    """Each becomes a document, as if it were uploaded, so a second reading adds none. Returns the notes."""
    added: list[str] = []
    notes: list[str] = []
    refused: dict[str, list[str]] = {}
    for name, path in files:
        try:
            with path.open("rb") as file, transaction.atomic():
                quotas.take_turn(row.owner_id)  # before the document's row, as a request locks them
                access.take_turn()
                if not attempt.lease.renew():  # deleted or cancelled meanwhile
                    raise Abandoned
                notes += _attach(row, File(file, name))
            added.append(name)
        except InputError as error:
            refused.setdefault(str(error), []).append(name)
    notes += [f"Attachments were not read: {', '.join(names)}. {cause}" for cause, names in refused.items()]
    return [f"Attachments became documents of their own: {', '.join(added)}."] * bool(added) + notes


def _attach(mail: Document, file: File) -> list[str]:
    """One that the user has since cancelled, or taken out of a collection, stays so. Returns the notes."""
    document = earlier_upload(mail.owner, file) or add_file(mail.owner, file)
    if mail.attachments.contains(document):
        return []
    mail.attachments.add(document)
    notes = []
    for collection in selectors.collections_holding(mail.owner, [mail.pk]):
        try:
            collections.add(mail.owner, collection, [document])
        except InputError as error:
            notes.append(f"“{file.name}” did not join a collection that the e-mail is in. {error}")
    return notes


def _fetch(row: Document, attempt: Attempt, tick: Callable[[], None]) -> None:
    if not settings.LINKS:
        raise InputError(LINKS_ARE_OFF)
    with TemporaryFile() as fetched:
        name = fetch(row.url, fetched, settings.LINK_NETWORKS, tick)
        fetched.flush()
        fields = keep_fetched(row, File(fetched, name))
    is_kept = False
    try:
        with transaction.atomic():
            if (is_held := attempt.lease.renew(**fields)) and row.file.name:
                deletion.discard_file(row.file.name)
        is_kept = is_held
    finally:
        if not is_kept:  # deleted or cancelled meanwhile
            default_storage.delete(fields["file"])
    if not is_kept:
        raise Abandoned
    row.refresh_from_db()


def write_summary(row: Summary, attempt: Attempt) -> dict[str, Any]:
    documents, keep_embeddings = _inputs_of(row)
    size = sum(row.documents.values_list("words", flat=True))
    # Checked again, since the documents may not have been read when the summary was requested.
    check_digest_size(len(documents), size)
    options = Options(**row.options)
    if options.own_length:
        size -= sum(count_words(documents[at].text[start:end]) for at, start, end in options.left_out)
        options = replace(options, words=get_method(row.method).default_words(size))
        Summary.objects.filter(pk=row.pk).update(options=asdict(options))
    weights = trained.pinned_weights(row)
    if row.is_question:
        readable = selectors.readable_summaries(row.owner)
        last = readable.filter(pk=row.follows_id).first() if row.follows_id else None
        earlier = [last.options["focus"], last.result["text"] if last.result else ""] if last else []
        given = {"documents": documents, "options": options, "earlier": earlier}
        return {"result": attempt.ask("pipeline:ask", keep_embeddings, **given).to_stored()}
    if options.instruction:
        given = {"documents": documents, "options": options, "old": row.revision.content()}
        return {"result": attempt.ask("pipeline:revise", keep_embeddings, **given).to_stored()}
    summary = attempt.ask(
        "pipeline:summarize",
        keep_embeddings,
        documents=documents,
        method=row.method,
        options=options,
        trained=weights,
    )
    return {"result": summary.to_stored()}


def analyse(row: Analysis, attempt: Attempt) -> dict[str, Any]:
    if row.summary_id:
        return _find_points(row.summary_id, attempt)
    documents = [document.content(lazily=False) for document in row.documents.order_by("created_at", "pk")]
    if not documents:
        raise Abandoned  # deleted with its document
    if row.collection_id:
        return {"result": asdict(attempt.ask("analysis.pairing:pair_collection", documents=documents))}
    if row.subject.startswith(Analysis.CONTENTS):
        return {"result": asdict(attempt.ask("analysis.contents:contents_of", document=documents[0]))}
    if row.subject.startswith(Analysis.TITLE):
        title = attempt.ask("analysis.document:write_title", document=documents[0])
        return {"result": asdict(title) if title else None}
    return {"result": asdict(attempt.ask("analysis.document:analyse", document=documents[0]))}


def _find_points(summary_id: UUID, attempt: Attempt) -> dict[str, Any]:
    summary = Summary.objects.filter(pk=summary_id).first()
    if summary is None:
        raise Abandoned  # deleted with its summary
    documents, keep_embeddings = _inputs_of(summary)
    points = attempt.ask(
        "pipeline:more_points",
        keep_embeddings,
        documents=documents,
        options=Options(**summary.options),
        said=summary.content().sentences,
    )
    return {"result": points.to_dict()}


def _inputs_of(row: Summary) -> tuple[list[core_document.Document], Reporter]:
    """Its documents in order, with their kept embeddings, and a reporter that keeps any new ones."""
    inputs = [item.document for item in row.inputs.select_related("document")]
    if not inputs:
        raise InputError("The document has been deleted.")
    kept = embeddings.of_documents(one.pk for one in inputs)

    def keep_embeddings(progress: Progress) -> None:
        for position, new in progress.embeddings:
            with unless_database_is_away():  # then the next summary computes them again
                embeddings.keep(inputs[position].pk, new)

    return [replace(_content(one), embeddings=kept[one.pk]) for one in inputs], keep_embeddings


def _content(row: Document) -> core_document.Document:
    # A title that the user typed guides extraction. One made from a file name would mislead it.
    content = row.content(lazily=False)
    return replace(content, title=row.title) if row.title_is_given else content
