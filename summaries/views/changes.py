"""What changed between two documents. Nothing is stored: each request compares them."""

from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from summaries import selectors
from summaries.core.changes.lines import further_line
from summaries.core.errors import InputError
from summaries.exports import downloads
from summaries.jobs.heartbeats import live_worker_count
from summaries.jobs.kinds import Queue
from summaries.presentation.changes import NotReadError, versions_of
from summaries.views import lists
from summaries.views.common import user_of

_CHANGES_A_PAGE = 100


@require_POST
def of_ticked(request: HttpRequest) -> HttpResponse:
    ids = list(dict.fromkeys(lists.ticked(request, "document")))
    if len(ids) != 2:
        return lists.go_back(request, "documents", "Tick two documents to see what changed between them.")
    old, new = sorted(selectors.get_documents(user_of(request), ids), key=lambda one: one.created_at)
    return redirect("changes", old.id, new.id)


@require_safe
@never_cache
def changes(request: HttpRequest, old_id: UUID, new_id: UUID) -> HttpResponse:
    old, new = selectors.get_documents(user_of(request), [old_id, new_id])
    is_waiting = old.is_active or new.is_active
    if request.headers.get("HX-Request") and not is_waiting:
        return HttpResponse(headers={"HX-Refresh": "true"})
    context = {"old": old, "new": new, "is_waiting": is_waiting}
    try:
        versions = versions_of(old, new)
    except InputError as error:
        lacks_worker = is_waiting and not live_worker_count(Queue.READ)
        return render(request, "changes/page.html", context | {"cause": error, "lacks_worker": lacks_worker})

    report, is_in_order = versions.report, request.GET.get("order") == "text"
    order = sorted(
        range(len(report.changes)), key=lambda at: report.changes[at].position if is_in_order else at
    )
    page = Paginator(order, _CHANGES_A_PAGE).get_page(request.GET.get("page"))
    lines = [
        (line.text, versions.shown(line.change), order.index(line.change) // _CHANGES_A_PAGE + 1)
        for line in report.summary
    ]
    context |= {
        "versions": versions,
        "lines": lines,
        "further": further_line(report.further),
        "page": page,
        "entries": [versions.shown(index) for index in page],
        "is_in_order": is_in_order,
    }
    return render(request, "changes/page.html", context)


@require_safe
def export(request: HttpRequest, old_id: UUID, new_id: UUID) -> HttpResponse:
    documents = selectors.get_documents(user_of(request), [old_id, new_id])
    try:
        return downloads.download_changes(versions_of(*documents))
    except InputError as error:
        status = 409 if isinstance(error, NotReadError) else 400
        return render(request, "exports/refused.html", {"cause": error, "status": status}, status=status)
