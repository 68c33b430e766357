"""Every read on a user's behalf. Another user's object does not exist."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, time
from uuid import UUID

from django.contrib.auth.models import User
from django.db.models import Func, IntegerField, OuterRef, Prefetch, QuerySet, Subquery
from django.db.models.fields.json import KT
from django.db.models.functions import Left
from django.shortcuts import get_list_or_404, get_object_or_404

from summaries.core.catalog import get_method
from summaries.models import Document, Summary, SummaryInput, Upload, Version
from summaries.search.matching import Row, matching

_EXCERPT_CHARACTERS = 300


def get_document(owner: User, document_id: UUID) -> Document:
    return get_object_or_404(Document.objects.defer("text", "layout"), owner=owner, id=document_id)


def documents(
    owner: User, query: str = "", status: str = "", since: date | None = None, until: date | None = None
) -> QuerySet[Document]:
    """Newest first, each with its `summary_count`."""
    # A subquery is counted for one page; a join would be grouped over every document.
    inputs = SummaryInput.objects.filter(document=OuterRef("pk")).order_by()
    count = inputs.values(count=Func("pk", function="COUNT", output_field=IntegerField()))
    rows = _narrowed(Document.objects.filter(owner=owner), query, status, since, until)
    return rows.defer("text", "layout").annotate(summary_count=Subquery(count))


def get_batch(owner: User, batch_id: UUID) -> list[Upload]:
    uploads = Upload.objects.select_related("document", "summary").defer(
        "document__text", "document__layout", "summary__result", "summary__preview", "summary__options"
    )
    return get_list_or_404(uploads.order_by("id"), owner=owner, batch=batch_id)


def get_summary(owner: User, summary_id: UUID) -> Summary:
    return get_object_or_404(_summaries(owner), id=summary_id)


def get_version(owner: User, version_id: UUID) -> Version:
    return get_object_or_404(Version, summary__owner=owner, id=version_id)


def history(
    owner: User,
    query: str = "",
    method: str = "",
    status: str = "",
    since: date | None = None,
    until: date | None = None,
) -> QuerySet[Summary]:
    """Newest first, each with the start of its text as `excerpt`. Both days count, and are in UTC."""
    rows = _narrowed(_summaries(owner), query, status, since, until)
    if method:
        rows = rows.filter(method=get_method(method).name)
    return rows.defer("result", "preview").annotate(excerpt=Left(KT("result__text"), _EXCERPT_CHARACTERS))


def summaries_quoting(owner: User, document_ids: Iterable[UUID]) -> QuerySet[Summary]:
    inputs = SummaryInput.objects.filter(document__in=document_ids)
    return history(owner).filter(pk__in=inputs.values("summary"))


def version_count(summaries: QuerySet[Summary]) -> int:
    return Version.objects.filter(summary__in=summaries.values("pk")).count()


def summaries_of(document: Document) -> QuerySet[Summary]:
    return history(document.owner).filter(documents=document)


def documents_of(summary: Summary) -> list[Document]:
    """In input order. Their text is fetched only if it is used."""
    return [item.document for item in summary.inputs.all()]


def _narrowed(
    rows: QuerySet[Row], query: str, status: str, since: date | None, until: date | None
) -> QuerySet[Row]:
    if status:
        rows = rows.filter(status=status)
    if since:
        rows = rows.filter(created_at__gte=datetime.combine(since, time.min, UTC))
    if until:
        rows = rows.filter(created_at__lte=datetime.combine(until, time.max, UTC))
    return matching(rows, query).order_by("-created_at", "id")


def _summaries(owner: User) -> QuerySet[Summary]:
    inputs = SummaryInput.objects.select_related("document").defer("document__text", "document__layout")
    return Summary.objects.filter(owner=owner).prefetch_related(Prefetch("inputs", inputs))
