from collections.abc import Iterable
from uuid import UUID

from django.contrib.auth.models import User
from django.db.models import Count, QuerySet
from django.db.models.functions import Coalesce
from django.shortcuts import get_object_or_404

from summaries.core.catalog import ASK
from summaries.models import Collection, Document, Summary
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
    """Newest first. One that was run again stands with the digest that it repeats."""
    digests = history(collection.owner).filter(collection=collection).exclude(method=ASK.name)
    return digests.order_by(Coalesce("as_of", "created_at").desc(), "created_at", "id")


def digested_ids(collection: Collection) -> set[UUID]:
    return set(collection.digested.values_list("document_id", flat=True))


def collections_holding(owner: User, document_ids: Iterable[UUID]) -> QuerySet[Collection]:
    return Collection.objects.filter(owner=owner, documents__in=document_ids).distinct().order_by("name")
