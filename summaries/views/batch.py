from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from summaries import selectors
from summaries.models import Status
from summaries.presentation.states import upload_state
from summaries.services.workers import live_worker_count
from summaries.views.common import user_of


@require_safe
@never_cache
def batch(request: HttpRequest, batch_id: UUID) -> HttpResponse:
    uploads = selectors.get_batch(user_of(request), batch_id)
    states = list(map(upload_state, uploads))
    active = sum(state.is_active for state in states)
    done = sum(state.status == Status.SUCCEEDED for state in states)
    context = {
        "batch_id": batch_id,
        "entries": list(zip(uploads, states, strict=True)),
        "active": active,
        "done": done,
        "stopped": len(states) - active - done,
        "lacks_worker": active and not live_worker_count(),
    }
    return render(request, "upload/batch.html", context)
