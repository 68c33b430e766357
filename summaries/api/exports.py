from typing import Annotated, Literal
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import Field

from summaries import selectors
from summaries.api.inputs import Selection
from summaries.api.outputs import REFUSALS
from summaries.exports import downloads
from summaries.exports.cited import cite
from summaries.views.common import user_of

router = Router(tags=["Export"])

Ending = Annotated[str, Field(json_schema_extra={"enum": list(downloads.FORMATS)})]
FILE = {200: None, **REFUSALS}


@router.get("/summaries/{uuid:summary_id}/export", response=FILE)
def export_summary(
    request: HttpRequest,
    summary_id: UUID,
    format: Ending = downloads.DEFAULT_FORMAT,
    side: Literal["", "extractive"] = "",
    appendix: bool = False,
) -> HttpResponse:
    """A file with footnotes. `appendix` adds models and checks. It is 409 until the summary has succeeded."""
    return downloads.download(
        cite(selectors.get_summary(user_of(request), summary_id), side, appendix=appendix), format
    )


@router.get("/versions/{uuid:version_id}/export", response=FILE)
def export_version(
    request: HttpRequest, version_id: UUID, format: Ending = downloads.DEFAULT_FORMAT, appendix: bool = False
) -> HttpResponse:
    """The same for one of a summary's `versions`."""
    version = selectors.get_version(user_of(request), version_id)
    summary = selectors.get_summary(user_of(request), version.summary_id)
    return downloads.download(cite(summary, version=version, appendix=appendix), format)


@router.post("/summaries/export", response=FILE)
def export_csv(request: HttpRequest, body: Selection) -> HttpResponse:
    """Many summaries as one CSV file."""
    return downloads.download_csv(user_of(request), body.summaries)
