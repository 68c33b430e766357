from collections.abc import Iterable
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from summaries import selectors
from summaries.jobs.heartbeats import live_worker_count
from summaries.jobs.kinds import Queue, queue_for
from summaries.models import Status, Upload
from summaries.presentation.states import upload_state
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
        "has_documents": any(upload.document for upload in uploads),
        "active": active,
        "done": done,
        "stopped": len(states) - active - done,
        "lacks_worker": not all(map(live_worker_count, _awaited_queues(uploads))),
    }
    return render(request, "collections/batch.html", context)


def _awaited_queues(uploads: Iterable[Upload]) -> set[Queue]:
    queues = set()
    for upload in uploads:
        if upload.document and upload.document.is_active:
            queues.add(Queue.READ)
        elif upload.summary and upload_state(upload).is_active:
            queues.add(queue_for(upload.summary))
    return queues
