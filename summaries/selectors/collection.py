from uuid import UUID

from django.contrib.auth.models import User
from django.db.models import Count, QuerySet
from django.shortcuts import get_object_or_404

from summaries.core.catalog import ASK
from summaries.models import Collection, Document, Status, Summary, SummaryInput
from summaries.selectors.summary import history


def collections(owner: User) -> QuerySet[Collection]:
    """Newest first, each with its `document_count`."""
    rows = Collection.objects.filter(owner=owner).annotate(document_count=Count("documents"))
    return rows.order_by("-created_at", "id")


def get_collection(owner: User, collection_id: UUID) -> Collection:
    return get_object_or_404(collections(owner), id=collection_id)


def documents_in(collection: Collection) -> QuerySet[Document]:
    """Oldest first, which is the order that a digest takes them in."""
    return collection.documents.defer("text", "layout").order_by("created_at", "id")


def digests_of(collection: Collection) -> QuerySet[Summary]:
    return history(collection.owner).filter(collection=collection).exclude(method=ASK.name)


def digested_ids(collection: Collection) -> set[UUID]:
    """The ids of the documents that any of its finished digests included."""
    inputs = SummaryInput.objects.filter(summary__collection=collection, summary__status=Status.SUCCEEDED)
    inputs = inputs.exclude(summary__method=ASK.name)
    return set(inputs.order_by().values_list("document_id", flat=True).distinct())
