"""Job recovery. It runs outside Celery, so it works when the broker or the workers do not."""

import logging
import threading
from datetime import timedelta
from typing import Any

from django.db import close_old_connections
from django.db.models import Q, QuerySet
from django.db.models.functions import Now

from summaries.models import Document, Status, Summary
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
    for queue, waiting in broker.waiting_messages().items():
        # While messages wait, a job's own may be among them, and sending it again would flood the queue.
        patience = RESEND_REGARDLESS if waiting else RESEND_WHEN_QUEUE_EMPTY
        overdue = _ready_jobs(queue).filter(Q(sent_at=None) | Q(sent_at__lte=Now() - patience))
        for job in overdue.order_by("created_at"):
            if not broker.send(job):
                return
    broker.prune()


def _ready_jobs(queue: Queue) -> QuerySet[Any]:
    if queue is Queue.READ:
        return Document.objects.filter(status=Status.QUEUED).only("pk")
    needs_model = Q(method__in=broker.MODEL_METHODS)
    return jobs.ready_summaries().filter(needs_model if queue is Queue.MODEL else ~needs_model).only("method")
