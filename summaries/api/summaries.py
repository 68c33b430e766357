from dataclasses import asdict, replace
from typing import Any
from uuid import UUID

from django.db import transaction
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Query, Router, Status
from ninja.errors import HttpError

from summaries import models, selectors
from summaries.api.inputs import NewRevision, NewSummary, Text
from summaries.api.outputs import (
    REFUSALS,
    MethodEntry,
    MorePoints,
    SummaryDetail,
    SummaryEntry,
    summary_detail,
    summary_entry,
)
from summaries.api.paging import Page, SharedPaging
from summaries.core.catalog import ASK, METHODS, get_method
from summaries.core.request import Options
from summaries.core.trained import describe
from summaries.jobs import actions
from summaries.services import analyses, deletion
from summaries.services.collections import request_digest
from summaries.services.styles import with_style
from summaries.services.summaries import request_revision, request_summary
from summaries.views.common import user_of

router = Router(tags=["Summaries"], exclude_unset=True)


class Search(SharedPaging):
    q: Text = ""
    method: Text = ""
    status: models.Status | None = None


@router.post("/summaries", response={202: SummaryEntry, **REFUSALS})
def add_summary(request: HttpRequest, body: NewSummary) -> Status:
    """Queue one summary of the documents or the collection, then poll it."""
    user, focus = user_of(request), body.focus.strip()
    options = Options(
        focus=focus,
        model=body.model,
        vectors=body.vectors,
        rewrite=body.rewrite,
        read_all=body.read_all,
        language=body.language,
    )
    options = with_style(user, options, body.style)
    options = replace(options, words=body.words or options.chosen_style().words)
    with transaction.atomic():
        if body.collection:
            collection = selectors.get_collection(user, body.collection)
            summary = request_digest(user, collection, body.method, options)
        else:
            documents = selectors.get_documents(user, body.documents or [])
            summary = request_summary(user, documents, body.method, options)
    return Status(202, summary_entry(selectors.get_summary(user, summary.id)))


@router.get("/summaries", response={200: Page[SummaryEntry], **REFUSALS})
def list_summaries(request: HttpRequest, search: Query[Search]) -> dict[str, Any]:
    """Newest first. `q` searches titles, sources and summaries."""
    method = search.method and get_method(search.method).name
    found = selectors.history(user_of(request), search.q, method, search.status or "", shared=search.shared)
    return search.page(found.exclude(method=ASK.name), summary_entry)


@router.get("/summaries/{uuid:summary_id}", response={200: SummaryDetail, **REFUSALS})
def get_summary(request: HttpRequest, summary_id: UUID) -> dict[str, Any]:
    """Its `status`, and the summary's fields once it has succeeded."""
    return summary_detail(user_of(request), selectors.get_summary(user_of(request), summary_id))


@router.get("/summaries/{uuid:summary_id}/points", response={200: MorePoints, **REFUSALS})
def get_points(request: HttpRequest, summary_id: UUID) -> dict[str, Any]:
    """Checked points that did not fit. The first request queues their job, so poll until it has ended."""
    summary = selectors.get_summary(user_of(request), summary_id)
    if summary.status != models.Status.SUCCEEDED:
        raise HttpError(409, f"There are no points: the summary’s status is {summary.status}.")
    analysis = analyses.points_of(summary)
    if analysis is None:
        raise HttpError(
            409,
            "Only a `pseudo-title` summary that the writer wrote has more points, unless it is of reviews.",
        )
    points = [asdict(point) for point in analyses.points_in(analysis)]
    return {"status": analysis.status, "error": analysis.error, "points": points}


@router.post("/summaries/{uuid:summary_id}/revisions", response={202: SummaryEntry, **REFUSALS})
def add_revision(request: HttpRequest, summary_id: UUID, body: NewRevision) -> Status:
    """Queue a new summary: this one, changed as the instruction asks. Then poll that."""
    user = user_of(request)
    summary = selectors.get_summary(user, summary_id)
    version = get_object_or_404(summary.versions, id=body.version) if body.version else None
    if summary.status != models.Status.SUCCEEDED:
        raise HttpError(409, f"There is nothing to revise: the summary’s status is {summary.status}.")
    revision = request_revision(user, summary, body.instruction, version)
    return Status(202, summary_entry(selectors.get_summary(user, revision.id)))


@router.delete("/summaries/{uuid:summary_id}", response={204: None, **REFUSALS})
def delete_summary(request: HttpRequest, summary_id: UUID) -> Status:
    """Also deletes its versions. Its documents stay."""
    user = user_of(request)
    deletion.delete_summaries(user, [selectors.get_own_summary(user, summary_id).id])
    return Status(204, None)


@router.post("/summaries/{uuid:summary_id}/cancel", response={200: SummaryEntry, **REFUSALS})
def cancel_summary(request: HttpRequest, summary_id: UUID) -> dict[str, Any]:
    """One that has ended already is left as it is; `status` says which happened."""
    summary = selectors.get_own_summary(user_of(request), summary_id)
    actions.cancel(summary)
    return summary_entry(summary)


@router.get("/methods", response={200: list[MethodEntry], **REFUSALS})
def list_methods(request: HttpRequest) -> list[dict[str, Any]]:
    trained = selectors.trained_models(user_of(request))
    return [describe(method, trained) for method in METHODS]
