from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from summaries import selectors
from summaries.core.errors import InputError
from summaries.exports import downloads
from summaries.exports.cited import NothingToExportError, cite
from summaries.models import Summary, Version
from summaries.views import lists
from summaries.views.common import user_of


@require_safe
def export(request: HttpRequest, summary_id: UUID) -> HttpResponse:
    return _download(
        request, selectors.get_summary(user_of(request), summary_id), request.GET.get("side", "")
    )


@require_safe
def export_version(request: HttpRequest, version_id: UUID) -> HttpResponse:
    version = selectors.get_version(user_of(request), version_id)
    return _download(request, selectors.get_summary(user_of(request), version.summary_id), version=version)


@require_POST
def export_csv(request: HttpRequest) -> HttpResponse:
    try:
        summary_ids = list(map(UUID, request.POST.getlist("summary")))
    except ValueError:
        raise Http404 from None
    if not summary_ids:
        return lists.go_back(request, "history", "Tick the summaries to export first.")
    return downloads.download_csv(user_of(request), summary_ids)


def _download(
    request: HttpRequest, summary: Summary, side: str = "", version: Version | None = None
) -> HttpResponse:
    ending = request.GET.get("format", downloads.DEFAULT_FORMAT)
    try:
        return downloads.download(cite(summary, side, version, request.GET.get("appendix") == "true"), ending)
    except InputError as error:
        status = 409 if isinstance(error, NothingToExportError) else 400
        return render(request, "exports/refused.html", {"cause": error, "status": status}, status=status)
