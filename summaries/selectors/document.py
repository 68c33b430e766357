from collections import Counter
from collections.abc import Sequence
from datetime import date
from uuid import UUID

from django.contrib.auth.models import User
from django.db.models import Exists, Func, IntegerField, OuterRef, QuerySet, Subquery
from django.http import Http404
from django.shortcuts import get_list_or_404, get_object_or_404

from summaries.core import limits
from summaries.core.catalog import ASK
from summaries.models import Document, Status, Summary, SummaryInput, Upload
from summaries.search.matching import holders_of
from summaries.search.terms import sampled_phrases
from summaries.selectors.access import owned, readable_documents
from summaries.selectors.filters import by_owner, narrowed

_SAMPLES, _LEAST_SHARE = 16, 0.55


def get_document(user: User, document_id: UUID) -> Document:
    return get_object_or_404(readable_documents(user).defer("text", "layout"), id=document_id)


def get_own_document(user: User, document_id: UUID) -> Document:
    return owned(user, get_document(user, document_id))


def get_documents(user: User, ids: Sequence[UUID]) -> list[Document]:
    """In the order of `ids`, which must all exist."""
    rows = readable_documents(user).defer("text", "layout").in_bulk(ids)
    if len(rows) < len(set(ids)):
        raise Http404
    return [rows[document_id] for document_id in ids]


def documents(
    user: User,
    query: str = "",
    status: str = "",
    since: date | None = None,
    until: date | None = None,
    shared: bool | None = None,
) -> QuerySet[Document]:
    """Newest first, each with the `summary_count` of the user's own."""
    # A subquery is counted for one page; a join would be grouped over every document.
    own = Summary.objects.filter(pk=OuterRef("summary"), owner=user).exclude(method=ASK.name)
    inputs = SummaryInput.objects.filter(Exists(own), document=OuterRef("pk")).order_by()
    count = inputs.values(count=Func("pk", function="COUNT", output_field=IntegerField()))
    rows = by_owner(readable_documents(user), user, shared)
    rows = narrowed(rows, query, status, since, until).select_related("owner")
    return rows.defer("text", "layout").annotate(summary_count=Subquery(count))


def earlier_version(user: User, document: Document) -> Document | None:
    """The latest earlier document that is about as long, and has most of its sampled phrases."""
    if document.status != Status.SUCCEEDED or document.words > limits.MAX_COMPARED_WORDS:
        return None
    others = readable_documents(user).filter(
        status=Status.SUCCEEDED,
        created_at__lt=document.created_at,
        words__range=(document.words // 2, min(document.words * 2, limits.MAX_COMPARED_WORDS)),
    )
    others = others.exclude(sha256=document.sha256)
    phrases = sampled_phrases(document.text, _SAMPLES) if others.exists() else []
    hits: Counter[UUID] = Counter()
    for tried, phrase in enumerate(phrases):
        if max(hits.values(), default=0) + len(phrases) - tried < _LEAST_SHARE * len(phrases):
            return None
        hits.update(holders_of(others, phrase).values_list("pk", flat=True))
    # The version just before may share a phrase less than an older one.
    least = max(_LEAST_SHARE * len(phrases), max(hits.values(), default=0) - 1)
    alike = [pk for pk, count in hits.items() if count >= least][: limits.MAX_IDS]
    return others.filter(pk__in=alike).defer("text", "layout").order_by("-created_at").first()


def get_batch(user: User, batch_id: UUID) -> list[Upload]:
    uploads = Upload.objects.select_related("document", "summary").defer(
        "document__text", "document__layout", "summary__result", "summary__preview", "summary__options"
    )
    # A digest's omissions are such rows too, and may be a colleague's documents.
    return get_list_or_404(uploads.exclude(summary=batch_id).order_by("id"), owner=user, batch=batch_id)


def documents_of(summary: Summary) -> list[Document]:
    """In input order. Their text is fetched only if it is used."""
    return [item.document for item in summary.inputs.all()]


def omissions_of(summary: Summary) -> list[Upload]:
    """The files that a digest had to leave out."""
    uploads = Upload.objects.filter(summary=summary).exclude(refusal="").select_related("document")
    return list(uploads.defer("document__text", "document__layout").order_by("id"))


def load_texts(documents: Sequence[Document]) -> None:
    """Fetch the deferred text and layout of all in one query. The caller has checked who may read them."""
    waiting = [document for document in documents if {"text", "layout"} & document.get_deferred_fields()]
    rows = Document.objects.only("text", "layout").in_bulk({document.id for document in waiting})
    for document in waiting:
        if document.id not in rows:  # deleted since
            raise Http404
        document.text, document.layout = rows[document.id].text, rows[document.id].layout
