"""The panels of keywords, which ask for their job when first shown and poll until it is over."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from summaries import selectors
from summaries.models import ACTIVE, Analysis, Collection, Document
from summaries.services import analyses, jobs
from summaries.services.broker import Queue
from summaries.services.workers import live_worker_count
from summaries.views.common import user_of


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def of_document(request: HttpRequest, document_id: UUID) -> HttpResponse:
    document = selectors.get_document(user_of(request), document_id)
    if request.method == "POST":
        _retry(analyses.of_document(document))
        return redirect("document", document.id)
    return render(request, "analysis/document.html", {"document": document, **document_panel(document)})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def of_collection(request: HttpRequest, collection_id: UUID) -> HttpResponse:
    collection = selectors.get_collection(user_of(request), collection_id)
    if request.method == "POST":
        _retry(analyses.of_collection(collection))
        return redirect("collection", collection.id)
    return render(request, "analysis/collection.html", {"collection": collection})


def document_panel(document: Document) -> dict[str, Any]:
    return _panel(analyses.of_document(document))


def collection_panel(collection: Collection) -> dict[str, Any]:
    # Otherwise each document, as it was read, would start the job afresh.
    if collection.documents.filter(status__in=ACTIVE).exists():
        return {"is_waiting": True}
    return _panel(analyses.of_collection(collection))


def _panel(analysis: Analysis | None) -> dict[str, Any]:
    is_waiting = bool(analysis and analysis.is_active)
    return {
        "analysis": analysis,
        "is_waiting": is_waiting,
        "analysis_lacks_worker": is_waiting and not live_worker_count(Queue.EXTRACT),
    }


def _retry(analysis: Analysis | None) -> None:
    if analysis:
        jobs.retry(analysis)
