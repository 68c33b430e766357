from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from summaries.jobs import heartbeats
from summaries.jobs.status import FAILURE_DAYS, queue_states, recent_failures, workers_with_jobs
from summaries.views.common import user_of

_MOST_GONE = 20


@never_cache
@require_safe
def status(request: HttpRequest) -> HttpResponse:
    context = {
        "queues": queue_states(),
        "workers": workers_with_jobs(),
        "gone": heartbeats.gone_workers()[:_MOST_GONE],
        "gpu_is_live": heartbeats.gpu_is_live(),
        "failures": recent_failures(user_of(request)),
        "failure_days": FAILURE_DAYS,
    }
    return render(request, "status/page.html", context)
