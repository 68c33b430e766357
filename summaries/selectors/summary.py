from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any
from uuid import UUID

from django.contrib.auth.models import User
from django.db.models import Count, Prefetch, Q, QuerySet
from django.db.models.fields.json import KT
from django.db.models.functions import Left
from django.shortcuts import get_object_or_404

from summaries.core.catalog import ASK
from summaries.models import Document, Summary, SummaryInput, Version
from summaries.selectors.filters import narrowed

_EXCERPT_CHARACTERS = 300


def get_summary(owner: User, summary_id: UUID) -> Summary:
    return get_object_or_404(_summaries(owner), id=summary_id)


def get_question(owner: User, question_id: UUID) -> Summary:
    return get_object_or_404(_summaries(owner), id=question_id, method=ASK.name)


def questions(owner: User, query: str = "") -> QuerySet[Summary]:
    return history(owner, query, ASK.name)


def history(
    owner: User,
    query: str = "",
    method: str = "",
    status: str = "",
    since: date | None = None,
    until: date | None = None,
) -> QuerySet[Summary]:
    """Questions too. Newest first, each with an `excerpt`. `since` and `until` are inclusive UTC dates."""
    rows = narrowed(_summaries(owner), query, status, since, until)
    if method:
        rows = rows.filter(method=method)
    rows = rows.prefetch_related(_version_names())
    return rows.defer("result", "preview").annotate(excerpt=Left(KT("result__text"), _EXCERPT_CHARACTERS))


def summaries_quoting(owner: User, document_ids: Iterable[UUID]) -> QuerySet[Summary]:
    inputs = SummaryInput.objects.filter(document__in=document_ids)
    return history(owner).filter(pk__in=inputs.values("summary"))


def summaries_of(document: Document) -> QuerySet[Summary]:
    return history(document.owner).filter(documents=document).exclude(method=ASK.name)


def summaries_of_exactly(documents: Sequence[Document]) -> QuerySet[Summary]:
    """Newest first, with their versions. `first_extracted` is None unless there is an extractive side."""
    ids = {document.id for document in documents}
    same = (
        SummaryInput.objects.filter(summary__in=documents[0].summaries.values("pk"))
        .values("summary")
        .annotate(
            total=Count("document", distinct=True),
            shared=Count("document", distinct=True, filter=Q(document__in=ids)),
        )
        .filter(total=len(ids), shared=len(ids))
    )
    return (
        Summary.objects.filter(owner_id=documents[0].owner_id, pk__in=same.values("summary"))
        .exclude(method=ASK.name)
        .defer("result", "preview")
        .annotate(first_extracted=KT("result__extractive__0__kind"))
        .prefetch_related(_version_names())
        .order_by("-created_at", "id")
    )


def _version_names() -> "Prefetch[Any]":
    return Prefetch("versions", Version.objects.defer("sentences").order_by("-created_at"))


def _summaries(owner: User) -> QuerySet[Summary]:
    inputs = SummaryInput.objects.select_related("document").defer("document__text", "document__layout")
    return Summary.objects.filter(owner=owner).prefetch_related(Prefetch("inputs", inputs))
