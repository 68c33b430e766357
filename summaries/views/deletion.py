"""The first POST says what would go. The second, with `confirmed`, deletes it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import pluralize
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from summaries import selectors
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
        return lists.go_back(request, "documents", _NOTHING)
    if "confirmed" in request.POST:
        count = deletion.delete_documents(owner, ids)
        return lists.go_back(request, "documents", f"Deleted {count} document{pluralize(count)}.")
    quoting = selectors.summaries_quoting(owner, ids)
    context = {
        "documents": chosen,
        "overviews": list(map(overview_of, quoting.select_related("collection"))),
        "collections": selectors.collections_holding(owner, ids),
        "next": lists.way_back(request, "documents"),
    }
    return render(request, "documents/delete.html", context)
