"""Every read on a user's behalf. Another user's object does not exist."""

from uuid import UUID

from django.contrib.auth.models import User
from django.db.models import Count, Prefetch, QuerySet
from django.db.models.fields.json import KT
from django.db.models.functions import Left
from django.shortcuts import get_list_or_404, get_object_or_404

from summaries.models import Document, Summary, SummaryInput, Upload, Version

_EXCERPT_CHARACTERS = 300


def get_document(owner: User, document_id: UUID) -> Document:
    return get_object_or_404(Document.objects.defer("text", "layout"), owner=owner, id=document_id)


def documents(owner: User) -> QuerySet[Document]:
    """Newest first, each with its `summary_count`."""
    return (
        Document.objects.filter(owner=owner)
        .defer("text", "layout")
        .annotate(summary_count=Count("summaries"))
        .order_by("-created_at", "id")
    )


def get_batch(owner: User, batch_id: UUID) -> list[Upload]:
    uploads = Upload.objects.select_related("document", "summary").defer(
        "document__text", "document__layout", "summary__result", "summary__preview", "summary__options"
    )
    return get_list_or_404(uploads.order_by("id"), owner=owner, batch=batch_id)


def get_summary(owner: User, summary_id: UUID) -> Summary:
    return get_object_or_404(_summaries(owner), id=summary_id)


def get_version(owner: User, version_id: UUID) -> Version:
    return get_object_or_404(Version, summary__owner=owner, id=version_id)


def history(owner: User) -> QuerySet[Summary]:
    """Newest first, each with the start of its text as `excerpt`."""
    return (
        _summaries(owner)
        .defer("result", "preview")
        .annotate(excerpt=Left(KT("result__text"), _EXCERPT_CHARACTERS))
        .order_by("-created_at", "id")
    )


def summaries_of(document: Document) -> QuerySet[Summary]:
    return history(document.owner).filter(documents=document)


def documents_of(summary: Summary) -> list[Document]:
    """In input order. Their text is fetched only if it is used."""
    return [item.document for item in summary.inputs.all()]


def _summaries(owner: User) -> QuerySet[Summary]:
    inputs = SummaryInput.objects.select_related("document").defer("document__text", "document__layout")
    return Summary.objects.filter(owner=owner).prefetch_related(Prefetch("inputs", inputs))
