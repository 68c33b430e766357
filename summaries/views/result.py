import hashlib
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from summaries import selectors
from summaries.models import Status
from summaries.presentation.columns import columns_of
from summaries.presentation.overview import Overview, overview_of
from summaries.presentation.reading import left_out_titles
from summaries.presentation.source import source_html
from summaries.services import jobs
from summaries.services.broker import Queue, queue_for
from summaries.services.workers import live_worker_count
from summaries.views.common import user_of


@require_safe
@never_cache
def result(request: HttpRequest, summary_id: UUID) -> HttpResponse:
    overview = overview_of(selectors.get_summary(user_of(request), summary_id))
    context = _progress_context(overview) | _summaries_context(overview) | _source_context(overview)
    return render(request, "result/page.html", context)


@require_safe
@never_cache
def progress(request: HttpRequest, summary_id: UUID) -> HttpResponse:
    """What changed since the page last asked. The source is sent once, when it has been read."""
    overview = overview_of(selectors.get_summary(user_of(request), summary_id))
    context = _progress_context(overview)
    if request.GET.get("seen") == context["version"]:
        return HttpResponse(status=204)
    context |= _summaries_context(overview)
    if "needs_source" in request.GET:
        context |= _source_context(overview) | {"sends_source": True}
    return render(request, "result/update.html", context)


@require_POST
def cancel(request: HttpRequest, summary_id: UUID) -> HttpResponse:
    jobs.cancel(selectors.get_summary(user_of(request), summary_id))
    return redirect("result", summary_id)


@require_POST
def retry(request: HttpRequest, summary_id: UUID) -> HttpResponse:
    jobs.retry(selectors.get_summary(user_of(request), summary_id))
    return redirect("result", summary_id)


def _progress_context(overview: Overview) -> dict[str, Any]:
    summary = overview.summary
    awaited = queue_for(summary) if overview.is_read else Queue.READ
    lacks_worker = overview.is_active and not live_worker_count(awaited)
    shown = (overview.status, overview.stage, overview.is_read, summary.preview, lacks_worker)
    return {
        "overview": overview,
        "summary": summary,
        "result": summary.content() if summary.status == Status.SUCCEEDED else None,
        "lacks_worker": lacks_worker,
        "version": hashlib.sha256(repr(shown).encode()).hexdigest()[:16],
    }


def _summaries_context(overview: Overview) -> dict[str, Any]:
    summary, contents = overview.summary, overview.contents
    return {
        "columns": [] if overview.unreadable else columns_of(summary, contents),
        "left_out": left_out_titles(contents, summary.options["left_out"]),
    }


def _source_context(overview: Overview) -> dict[str, Any]:
    return {"sources": [{"language": c.language, "html": source_html(c)} for c in overview.contents]}
