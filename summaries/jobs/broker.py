"""Messages to workers. Each only wakes one, so a lost or repeated message does no harm."""

import logging

from django.conf import settings
from django.db.models.functions import Now

from summaries.jobs import heartbeats
from summaries.jobs.kinds import KINDS, Queue, queue_for
from summaries.models import Job
from summarizer_site import embedded_broker
from summarizer_site.celery import app

logger = logging.getLogger(__name__)


# Replaces the model queue while a GPU worker is live, so that CPU workers do not consume its messages.
GPU_CHANNEL = "gpu"


def send(job: Job) -> bool:
    """Say whether the broker took the message. If not, the sweeper sends it later."""
    task, channel = KINDS[type(job)].task, _channel(queue_for(job))
    try:
        app.send_task(task, args=[str(job.pk)], queue=channel, ignore_result=True)
    except Exception as error:  # each transport raises its own kinds
        logger.warning("Job %s stays queued: the broker did not take it (%s).", job.pk, type(error).__name__)
        return False
    type(job).objects.filter(pk=job.pk).update(sent_at=Now())
    return True


def waiting_messages() -> dict[Queue, int]:
    """Count each queue's messages, creating any queue that the broker lacks."""
    counts = _declare_channels()
    return {queue: counts[_channel(queue)] for queue in Queue}


def prepare() -> None:
    """Create the embedded broker's tables and queues, which processes would otherwise race to do."""
    if not settings.REDIS_URL:
        with embedded_broker.setup_lock():
            _declare_channels()


def prune() -> None:
    if not settings.REDIS_URL:
        embedded_broker.delete_delivered()


def _channel(queue: Queue) -> str:
    return GPU_CHANNEL if queue is Queue.MODEL and heartbeats.gpu_is_live() else queue.value


def _declare_channels() -> dict[str, int]:
    with app.pool.acquire(block=True) as connection:
        declare = connection.default_channel.queue_declare
        return {name: declare(name).message_count for name in (*map(str, Queue), GPU_CHANNEL)}
