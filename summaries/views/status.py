from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from summaries.services import fleet, workers
from summaries.views.common import user_of


@never_cache
@require_safe
def status(request: HttpRequest) -> HttpResponse:
    context = {
        "queues": fleet.queue_states(),
        "workers": fleet.workers_with_jobs(),
        "gpu_is_live": workers.gpu_is_live(),
        "failures": fleet.recent_failures(user_of(request)),
        "failure_days": fleet.FAILURE_DAYS,
    }
    return render(request, "status/page.html", context)
