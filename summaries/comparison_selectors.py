"""The reads of the comparison page. Their arguments have been scoped to the owner already."""

from collections.abc import Sequence

from django.db.models import Count, Prefetch, Q, QuerySet
from django.db.models.fields.json import KT

from summaries.models import Document, Summary, SummaryInput, Version


def load_texts(documents: Sequence[Document]) -> None:
    """Fetch their deferred text and layout in one query, not two a document."""
    rows = Document.objects.only("text", "layout").in_bulk({document.id for document in documents})
    for document in documents:
        document.text, document.layout = rows[document.id].text, rows[document.id].layout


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
        .defer("result", "preview")
        .annotate(first_extracted=KT("result__extractive__0__kind"))
        .prefetch_related(Prefetch("versions", Version.objects.defer("sentences").order_by("-created_at")))
        .order_by("-created_at", "id")
    )
