"""Job recovery. It runs outside Celery, so it works when the broker or the workers do not."""

import logging
import threading
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.db import close_old_connections
from django.db.models import Q, QuerySet
from django.db.models.functions import Now

from summaries.models import Analysis, AnyJob, Document, Summary
from summaries.services import broker, claims, deletion, jobs, workers
from summaries.services.broker import Queue

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 2
RESEND_WHEN_QUEUE_EMPTY = timedelta(seconds=5)
RESEND_REGARDLESS = timedelta(minutes=15)


def sweep_until(stopping: threading.Event) -> None:
    failing = False
    while not stopping.is_set():
        try:
            close_old_connections()
            sweep()
            failing = False
        except (
            Exception
        ) as error:  # the database or broker is away, and recovery matters most once it is back
            if not failing:
                logger.warning("Job recovery is waiting for the database or broker: %r", error)
            failing = True
        stopping.wait(SWEEP_SECONDS)


def sweep() -> None:
    claims.recover_expired()
    jobs.fail_unreadable(Summary.objects.all())
    workers.forget_silent_workers()
    deletion.remove_leftover_files()
    for job in _overdue(broker.waiting_messages()):
        if not broker.send(job):
            return
    broker.prune()


def _overdue(waiting: dict[Queue, int]) -> Iterator[AnyJob]:
    # While messages wait, a job's own may be among them, and sending it again would flood the queue.
    for queue, count in waiting.items():
        patience = RESEND_REGARDLESS if count else RESEND_WHEN_QUEUE_EMPTY
        for ready in _ready_jobs(queue):
            yield from ready.filter(Q(sent_at=None) | Q(sent_at__lte=Now() - patience)).order_by("created_at")


def _ready_jobs(queue: Queue) -> list[QuerySet[Any]]:
    summaries, needs_model = jobs.ready(Summary).only("method"), Q(method__in=broker.MODEL_METHODS)
    return {
        Queue.READ: [jobs.ready(Document).only("pk")],
        Queue.EXTRACT: [summaries.exclude(needs_model), jobs.ready(Analysis).only("pk")],
        Queue.MODEL: [summaries.filter(needs_model)],
    }[queue]
