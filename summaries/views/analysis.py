"""The panels of keywords, which poll until their job is over."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from summaries import selectors
from summaries.jobs import actions
from summaries.models import Analysis, Status
from summaries.presentation.keywords import contents_panel, document_panel
from summaries.services import analyses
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
def contents(request: HttpRequest, document_id: UUID) -> HttpResponse:
    document = selectors.get_document(user_of(request), document_id)
    if document.status != Status.SUCCEEDED:
        return redirect("document", document.id)
    if request.method == "POST":
        _retry(analyses.contents_of(document))
        return redirect("document", document.id)
    context = {"document": document, "contents": contents_panel(document, document.content())}
    return render(request, "analysis/contents.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def of_collection(request: HttpRequest, collection_id: UUID) -> HttpResponse:
    collection = selectors.get_collection(user_of(request), collection_id)
    if request.method == "POST":
        _retry(analyses.of_collection(collection))
        return redirect("collection", collection.id)
    return render(request, "analysis/collection.html", {"collection": collection})


def _retry(analysis: Analysis | None) -> None:
    if analysis:
        actions.retry(analysis)
