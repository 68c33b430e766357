"""Messages to workers. Each only wakes one, so a lost or repeated message does no harm."""

import sqlite3

from django.conf import settings

from summaries.jobs import heartbeats, outages
from summaries.jobs.kinds import KINDS, Queue, queue_for
from summaries.models import Job
from summarizer_site import embedded_broker
from summarizer_site.celery import app

# Replaces the model queue while a GPU worker is live, so that CPU workers do not consume its messages.
GPU_CHANNEL = "gpu"
_PAUSE_SECONDS = 10  # after a failed send, since each try on a frozen broker holds up a request


def send(job: Job) -> None:
    """If the broker does not take the message, a worker finds the row at its next look."""
    if outages.BROKER.was_within(_PAUSE_SECONDS):
        return
    task, channel = KINDS[type(job)].task, _channel(queue_for(job))
    try:
        app.send_task(task, args=[str(job.pk)], queue=channel, ignore_result=True)
    except Exception as error:  # each transport raises its own kinds
        outages.BROKER.note(error)


def prepare() -> None:
    """Create the embedded broker's tables and queues, which processes would otherwise race to do."""
    if not settings.REDIS_URL:
        with embedded_broker.setup_lock(), app.connection_for_write() as connection:
            embedded_broker.delete_if_damaged()
            for name in (*map(str, Queue), GPU_CHANNEL):
                connection.default_channel.queue_declare(name)


def prune() -> None:
    if not settings.REDIS_URL:
        try:
            embedded_broker.delete_delivered()
        except sqlite3.Error as error:
            outages.BROKER.note(error)


def _channel(queue: Queue) -> str:
    return GPU_CHANNEL if queue is Queue.MODEL and heartbeats.gpu_is_live() else queue.value
