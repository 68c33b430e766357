"""Keeps the search index up to date. Call these in the transaction that changes the text."""

from collections.abc import Iterable
from itertools import islice
from typing import Any
from uuid import UUID

from django.db import connection, transaction

from summaries.models import Document, Job, SearchEntry, Summary, Version
from summaries.search.terms import chunks_of

_ENTRIES_AN_INSERT = 50


def index_title(job: Document | Summary) -> None:
    if isinstance(job, Document):
        _replace([job.title, job.file_name], document=job, is_title=True)
    else:
        _replace([job.title, job.options.get("focus", "")], summary=job, is_title=True)


def index_job(model: type[Job], job_id: UUID) -> None:
    job: Job | None = model.objects.select_for_update().filter(pk=job_id).first()
    if not isinstance(job, Document | Summary):  # gone, or an analysis, which only repeats its documents
        return
    index_title(job)
    if isinstance(job, Document):
        _replace([job.text], document=job, is_title=False)
    elif job.result:
        sides = (job.result.get(side, ()) for side in ("sentences", "extractive"))
        sentences = dict.fromkeys(sentence["text"] for side in sides for sentence in side)
        _replace(sentences, summary=job, version=None, is_title=False)


def index_version(version: Version) -> None:
    texts = [version.name, *(sentence["text"] for sentence in version.sentences)]
    _replace(texts, summary_id=version.summary_id, version=version, is_title=False)


def rebuild() -> None:
    """Index everything afresh, one row a transaction, so that the site can stay up."""
    if connection.vendor == "sqlite":
        _tell_fts5("rebuild")  # first, since deleting from an index that is out of step is an error
    for model in (Document, Summary):
        for pk in list(model.objects.values_list("pk", flat=True)):
            with transaction.atomic():
                index_job(model, pk)
    for pk in list(Version.objects.values_list("pk", flat=True)):
        with transaction.atomic():
            for version in Version.objects.select_for_update().filter(pk=pk):
                index_version(version)
    erase_remnants()


def erase_remnants() -> None:
    """Purge deleted text from SQLite's FTS5 index and write-ahead log. PostgreSQL has autovacuum."""
    if connection.vendor == "sqlite":
        _tell_fts5("optimize")
        if not connection.in_atomic_block:
            with connection.cursor() as cursor:
                cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _tell_fts5(command: str) -> None:
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("INSERT INTO summaries_search(summaries_search) VALUES (%s)", [command])


def _replace(texts: Iterable[str], **place: Any) -> None:
    SearchEntry.objects.filter(**place).delete()
    entries = (SearchEntry(terms=chunk, **place) for chunk in chunks_of("\n".join(texts)))
    while batch := list(islice(entries, _ENTRIES_AN_INSERT)):
        SearchEntry.objects.bulk_create(batch)
