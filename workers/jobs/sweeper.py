"""Job recovery. It runs outside Celery, so it works when the broker or the workers do not."""

import logging
import threading
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from uuid import uuid4

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import close_old_connections
from django.db.models import Q
from django.db.models.functions import Now

from summaries.jobs import actions, broker, heartbeats, leases, scheduling
from summaries.jobs.kinds import Queue, served_by
from summaries.models import Document, Job, Summary
from summaries.services import deletion, trained

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 2
RESEND_WHEN_QUEUE_EMPTY = timedelta(seconds=5)
RESEND_REGARDLESS = timedelta(minutes=15)
LOST_FILE_AFTER = timedelta(minutes=5)
LOST_FILE = "The uploaded file is missing from the server. Upload it again."
MOST_RESENT = 20  # of one kind in a sweep: a worker that is woken goes on until no job is left


def sweep_until(stopping: threading.Event) -> None:
    Path(settings.MEDIA_ROOT).mkdir(mode=0o700, exist_ok=True)  # signals that the uploads are here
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
    leases.recover_expired()
    _fail_lost_files()
    actions.fail_unreadable(Summary.objects.all())
    heartbeats.forget_silent_workers()
    deletion.remove_leftover_files()
    trained.remove_replaced()
    for job in _overdue(broker.waiting_messages()):
        if not broker.send(job):
            return
    broker.prune()


def _fail_lost_files() -> None:
    """Fail documents whose upload is lost. Remote workers skip one, which blocks its owner's later ones."""
    old = actions.ready(Document).filter(created_at__lte=Now() - LOST_FILE_AFTER)
    if not old.exists():
        return
    heads = [head.job_id for head in scheduling.next_in_line(Queue.READ)]
    for pk, name in list(old.filter(pk__in=heads).values_list("pk", "file")):
        if name and not default_storage.exists(name) and (held := leases.claim(Document, pk, uuid4())):
            held.fail(LOST_FILE)
            actions.advance(Summary.objects.filter(documents=pk))


def _overdue(waiting: dict[Queue, int]) -> Iterator[Job]:
    # While messages wait, a job's own may be among them, and sending it again would flood the queue.
    for queue, count in waiting.items():
        patience = RESEND_REGARDLESS if count else RESEND_WHEN_QUEUE_EMPTY
        for model in served_by(queue):
            overdue = scheduling.ready_in(queue, model).filter(
                Q(sent_at=None) | Q(sent_at__lte=Now() - patience)
            )
            yield from overdue.only("pk").order_by("created_at")[:MOST_RESENT]
