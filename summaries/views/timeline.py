from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from summaries import selectors
from summaries.models import Status
from summaries.presentation.overview import overview_of
from summaries.presentation.timeline import steps_of
from summaries.views.common import user_of
from summaries.views.lists import way_back


@require_safe
@never_cache
def timeline(request: HttpRequest, summary_id: UUID) -> HttpResponse:
    summary = selectors.get_summary(user_of(request), summary_id)
    if summary.status != Status.SUCCEEDED:
        return redirect("result", summary_id)
    overview, result = overview_of(summary), summary.content()
    context = {"overview": overview, "result": result, "steps": steps_of(result, overview)}
    context["way_back"] = way_back(request, "result", summary_id)
    return render(request, "timeline/page.html", context)
