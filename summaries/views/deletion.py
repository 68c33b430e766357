"""The first POST says what would go. The second, with `confirmed`, deletes it."""

from uuid import UUID

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from summaries import selectors
from summaries.http.dead_ends import note_deleted
from summaries.models import Summary
from summaries.presentation.overview import overview_of
from summaries.services import deletion
from summaries.views import lists
from summaries.views.common import user_of

_NOTHING = "Nothing was deleted. Tick what you want to delete first."


@require_POST
@never_cache
def summaries(request: HttpRequest) -> HttpResponse:
    owner, ids = user_of(request), lists.ticked(request, "summary")
    chosen = selectors.history(owner).filter(pk__in=ids)
    if not chosen.exists():
        return lists.go_back(request, "history", _NOTHING)
    if "confirmed" in request.POST:
        _note_summaries(request, chosen)
        count = deletion.delete_summaries(owner, ids)
        return lists.go_back(request, "history", f"Deleted {count} summar{pluralize(count, 'y,ies')}.")
    context = {
        "overviews": list(map(overview_of, chosen.select_related("collection"))),
        "next": lists.way_back(request, "history"),
    }
    return render(request, "history/delete.html", context)


@require_POST
@never_cache
def documents(request: HttpRequest) -> HttpResponse:
    owner, ids = user_of(request), lists.ticked(request, "document")
    chosen = list(selectors.documents(owner).filter(pk__in=ids))
    if not chosen:
        return _leave_documents(request, ids, _NOTHING)
    quoting = selectors.summaries_quoting(owner, ids)
    if "confirmed" in request.POST:
        _note_summaries(request, quoting)
        note_deleted(
            request, [row.id for row in chosen], reverse("documents"), "That document has been deleted."
        )
        count = deletion.delete_documents(owner, ids)
        return _leave_documents(request, ids, f"Deleted {count} document{pluralize(count)}.")
    context = {
        "documents": chosen,
        "overviews": list(map(overview_of, quoting.select_related("collection"))),
        "collections": selectors.collections_holding(owner, ids),
        "next": lists.way_back(request, "documents"),
    }
    return render(request, "documents/delete.html", context)


def _note_summaries(request: HttpRequest, rows: QuerySet[Summary]) -> None:
    ids = rows.values_list("pk", flat=True)
    note_deleted(request, ids, reverse("history"), "That summary has been deleted.")


def _leave_documents(request: HttpRequest, ids: list[UUID], message: str) -> HttpResponse:
    """Back to where it was asked, unless that was the page of a document that has now gone."""
    messages.info(request, message)
    address = lists.way_back(request, "documents")
    return redirect("documents" if any(str(one) in address for one in ids) else address)
