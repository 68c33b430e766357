from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest
from ninja import Query, Router, Status

from summaries import selectors
from summaries.api.inputs import Members, Named, NewCollection
from summaries.api.outputs import REFUSALS, CollectionDetail, CollectionEntry
from summaries.api.paging import Page, Paging
from summaries.models import Collection
from summaries.services import collections
from summaries.views.common import user_of

router = Router(tags=["Collections"])


@router.post("/collections", response={201: CollectionDetail, **REFUSALS})
def add_collection(request: HttpRequest, body: NewCollection) -> Status:
    """To digest it, send its id to `/summaries` as `collection`."""
    documents = selectors.get_documents(user_of(request), body.documents)
    return Status(201, _detail(collections.create(user_of(request), body.name, documents)))


@router.get("/collections", response={200: Page[CollectionEntry], **REFUSALS})
def list_collections(request: HttpRequest, paging: Query[Paging]) -> dict[str, Any]:
    """Newest first."""
    return paging.page(selectors.collections(user_of(request)), _entry)


@router.get("/collections/{uuid:collection_id}", response={200: CollectionDetail, **REFUSALS})
def get_collection(request: HttpRequest, collection_id: UUID) -> dict[str, Any]:
    return _detail(selectors.get_collection(user_of(request), collection_id))


@router.patch("/collections/{uuid:collection_id}", response={200: CollectionDetail, **REFUSALS})
def rename_collection(request: HttpRequest, collection_id: UUID, body: Named) -> dict[str, Any]:
    collection = selectors.get_collection(user_of(request), collection_id)
    collections.rename(collection, body.name)
    return _detail(collection)


@router.delete("/collections/{uuid:collection_id}", response={204: None, **REFUSALS})
def delete_collection(request: HttpRequest, collection_id: UUID) -> Status:
    """Its documents and digests stay."""
    collections.delete(selectors.get_collection(user_of(request), collection_id))
    return Status(204, None)


@router.post("/collections/{uuid:collection_id}/documents", response={200: CollectionDetail, **REFUSALS})
def add_to_collection(request: HttpRequest, collection_id: UUID, body: Members) -> dict[str, Any]:
    """Those that it holds already are passed over."""
    collection = selectors.get_collection(user_of(request), collection_id)
    collections.add(collection, selectors.get_documents(user_of(request), body.documents))
    return _detail(collection)


@router.delete(
    "/collections/{uuid:collection_id}/documents/{uuid:document_id}", response={204: None, **REFUSALS}
)
def remove_from_collection(request: HttpRequest, collection_id: UUID, document_id: UUID) -> Status:
    """The document itself stays."""
    if not collections.remove(selectors.get_collection(user_of(request), collection_id), [document_id]):
        raise Http404
    return Status(204, None)


def _entry(collection: Collection) -> dict[str, Any]:
    return {name: getattr(collection, name) for name in CollectionEntry.model_fields}


def _detail(collection: Collection) -> dict[str, Any]:
    return _entry(collection) | {
        "documents": list(selectors.documents_in(collection).values_list("pk", flat=True)),
        "digests": list(selectors.digests_of(collection).values_list("pk", flat=True)),
    }
