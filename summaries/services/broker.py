"""Messages to workers. Each names a job row, so a lost or repeated message does no harm."""

import logging
from enum import StrEnum

from django.conf import settings
from django.db.models.functions import Now

from summaries.core.catalog import METHODS, MethodKind
from summaries.models import Analysis, AnyJob, Document, Summary
from summarizer_site import embedded_broker
from summarizer_site.celery import app

logger = logging.getLogger(__name__)

TASKS = {Document: "read_document", Summary: "write_summary", Analysis: "analyse"}
MODEL_METHODS = tuple(method.name for method in METHODS if method.kind is MethodKind.ABSTRACTIVE)


class Queue(StrEnum):
    READ = "read"
    EXTRACT = "extract"
    MODEL = "model"


def queue_for(job: AnyJob) -> Queue:
    if isinstance(job, Document):
        return Queue.READ
    return Queue.MODEL if isinstance(job, Summary) and job.method in MODEL_METHODS else Queue.EXTRACT


def send(job: AnyJob) -> bool:
    """Say whether the broker took the message. If not, the sweeper sends it later."""
    task = TASKS[type(job)]
    try:
        app.send_task(task, args=[str(job.pk)], queue=queue_for(job).value, ignore_result=True)
    except Exception as error:  # each transport raises its own kinds
        logger.warning("Job %s stays queued: the broker did not take it (%s).", job.pk, type(error).__name__)
        return False
    type(job).objects.filter(pk=job.pk).update(sent_at=Now())
    return True


def waiting_messages() -> dict[Queue, int]:
    """Count each queue's messages, creating any queue that the broker lacks."""
    with app.pool.acquire(block=True) as connection:
        channel = connection.default_channel
        return {queue: channel.queue_declare(queue.value).message_count for queue in Queue}


def prepare() -> None:
    """Create the embedded broker's tables and queues, which processes would otherwise race to do."""
    if not settings.REDIS_URL:
        with embedded_broker.setup_lock():
            waiting_messages()


def prune() -> None:
    if not settings.REDIS_URL:
        embedded_broker.delete_delivered()
