from typing import Any
from uuid import UUID

from django.http import HttpRequest
from ninja import Query, Router, Status

from summaries import selectors
from summaries.api.inputs import ColumnChoice, JsonParser, NewDocument, Titled
from summaries.api.outputs import REFUSALS, DocumentDetail, DocumentEntry, document_detail, document_entry
from summaries.api.paging import Page, SharedPaging
from summaries.core.document import ALL_COLUMNS
from summaries.core.errors import InputError
from summaries.models import Document
from summaries.services import deletion, documents
from summaries.views.common import user_of

router = Router(tags=["Documents"], exclude_unset=True)

# Ninja describes one kind of body for a route, and this route takes two.
_FILE_FORM = {
    "type": "object",
    "properties": {
        "file": {"type": "string", "format": "binary"},
        "title": {"type": "string", "default": ""},
    },
    "required": ["file"],
}
_BODIES = {
    "application/json": {"schema": NewDocument.model_json_schema()},
    "multipart/form-data": {"schema": _FILE_FORM},
}


@router.post(
    "/documents",
    response={201: DocumentEntry, **REFUSALS},
    openapi_extra={"requestBody": {"required": True, "content": _BODIES}},
)
def add_document(request: HttpRequest) -> Status:
    """Send JSON with `text` or `url`, or a multipart `file`. A worker reads it afterwards."""
    if request.content_type == "multipart/form-data":
        return Status(201, document_entry(_add_file(request)))
    body = NewDocument.model_validate(JsonParser().parse_body(request))
    if body.text is None:
        return Status(
            201, document_entry(documents.add_link(user_of(request), body.url or "", body.title.strip()))
        )
    return Status(201, document_entry(documents.add_text(user_of(request), body.text, body.title.strip())))


@router.get("/documents", response={200: Page[DocumentEntry], **REFUSALS})
def list_documents(request: HttpRequest, paging: Query[SharedPaging]) -> dict[str, Any]:
    """Newest first."""
    return paging.page(selectors.documents(user_of(request), shared=paging.shared), document_entry)


@router.get("/documents/{uuid:document_id}", response={200: DocumentDetail, **REFUSALS})
def get_document(request: HttpRequest, document_id: UUID) -> dict[str, Any]:
    """With `text`, `language` and `notes` once it has been read."""
    return document_detail(selectors.get_document(user_of(request), document_id))


@router.delete("/documents/{uuid:document_id}", response={204: None, **REFUSALS})
def delete_document(request: HttpRequest, document_id: UUID) -> Status:
    """Also deletes its file and every summary that quotes it. Colleagues who lose one are told."""
    owner = user_of(request)
    deletion.delete_documents(owner, [selectors.get_own_document(owner, document_id).id])
    return Status(204, None)


@router.post("/documents/{uuid:document_id}/retry", response={202: DocumentEntry, **REFUSALS})
def retry_reading(request: HttpRequest, document_id: UUID, body: ColumnChoice | None = None) -> Status:
    """Read a failed or cancelled document again, and resume the summaries that waited for it."""
    document = selectors.get_own_document(user_of(request), document_id)
    column = body.column if body else ""
    if column and column not in [*document.columns, ALL_COLUMNS]:
        raise InputError(f"{column!r} is not among the document's `columns`.")
    documents.resume(document, column)
    return Status(202, document_entry(document))


@router.post("/documents/{uuid:document_id}/reread", response={201: DocumentEntry, **REFUSALS})
def read_again(request: HttpRequest, document_id: UUID) -> Status:
    """Read its stored file as a new document. The old one and its summaries stay as they are."""
    return Status(
        201, document_entry(documents.add_copy(selectors.get_own_document(user_of(request), document_id)))
    )


def _add_file(request: HttpRequest) -> Document:
    files = [file for _, sent in request.FILES.lists() for file in sent]
    if len(files) != 1 or "file" not in request.FILES:
        raise InputError("Send exactly one file, with its name, in the field 'file'.")
    title = Titled.model_validate(request.POST.dict()).title.strip()
    return documents.add_file(user_of(request), files[0], title)
