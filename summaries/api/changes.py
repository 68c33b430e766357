from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import BaseModel, Field

from summaries import selectors
from summaries.api.exports import FILE
from summaries.api.inputs import TwoVersions
from summaries.api.outputs import REFUSALS
from summaries.core.changes.report import Change, ChangeLine
from summaries.exports import downloads
from summaries.presentation.changes import Versions, versions_of
from summaries.views.common import user_of

router = Router(tags=["What changed"])


class ChangesDetail(BaseModel):
    documents: list[UUID] = Field(description="The old and the new. A source's `document` is 0 or 1.")
    changes: list[Change] = Field(description="All of them, the weightiest first.")
    overview: str
    summary: list[ChangeLine]
    further: int = Field(description="How many changes the summary does not mention.")
    notes: list[str] = Field(description="What was not read was not compared.")


@router.post("/changes", response={200: ChangesDetail, **REFUSALS})
def find_changes(request: HttpRequest, body: TwoVersions) -> dict[str, Any]:
    """Every change from `old` to `new`, at once. It is 409 until both have been read."""
    versions = _versions(request, body)
    return versions.report.to_dict() | {"documents": [body.old, body.new], "notes": versions.notes}


@router.post("/changes/export", response=FILE)
def export_changes(request: HttpRequest, body: TwoVersions) -> HttpResponse:
    """The same as a Word file."""
    return downloads.download_changes(_versions(request, body))


def _versions(request: HttpRequest, body: TwoVersions) -> Versions:
    return versions_of(*selectors.get_documents(user_of(request), [body.old, body.new]))
