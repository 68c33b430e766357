"""The Ask box, which stands on a document, a result and a collection."""

from collections.abc import Sequence
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from summaries import selectors
from summaries.core.errors import InputError
from summaries.models import Collection, Document, Summary
from summaries.services.quotas import QuotaError
from summaries.services.summaries import request_answer
from summaries.views import lists
from summaries.views.common import user_of


@require_POST
def of_document(request: HttpRequest, document_id: UUID) -> HttpResponse:
    document = selectors.get_document(user_of(request), document_id)
    return _ask(request, reverse("document", args=[document_id]), [document])


@require_POST
def of_collection(request: HttpRequest, collection_id: UUID) -> HttpResponse:
    collection = selectors.get_collection(user_of(request), collection_id)
    documents = list(selectors.documents_in(collection))
    return _ask(request, reverse("collection", args=[collection_id]), documents, collection)


@require_POST
def of_result(request: HttpRequest, summary_id: UUID) -> HttpResponse:
    """Beside an answer, it follows that question up."""
    summary = selectors.get_summary(user_of(request), summary_id)
    documents, follows = selectors.documents_of(summary), summary if summary.is_question else None
    return _ask(
        request, lists.way_back(request, "result", summary_id), documents, summary.collection, follows
    )


def _ask(
    request: HttpRequest,
    way_back: str,
    documents: Sequence[Document],
    collection: Collection | None = None,
    follows: Summary | None = None,
) -> HttpResponse:
    question = request.POST.get("question", "").replace("\0", "")
    try:
        return redirect(
            "result", request_answer(user_of(request), documents, question, collection, follows).id
        )
    except QuotaError:
        raise
    except InputError as error:
        messages.error(request, str(error))
        return redirect(way_back)
