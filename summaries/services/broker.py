"""Messages to workers. Each names a job row, so a lost or repeated message does no harm."""

import logging
from enum import StrEnum

from django.db.models.functions import Now

from summaries.core.catalog import METHODS, MethodKind
from summaries.models import Document, Summary
from summarizer_site.celery import app

logger = logging.getLogger(__name__)

READ_TASK = "read_document"
SUMMARIZE_TASK = "write_summary"
MODEL_METHODS = tuple(method.name for method in METHODS if method.kind is MethodKind.ABSTRACTIVE)


class Queue(StrEnum):
    READ = "read"
    EXTRACT = "extract"
    MODEL = "model"


def queue_for(job: Document | Summary) -> Queue:
    if isinstance(job, Document):
        return Queue.READ
    return Queue.MODEL if job.method in MODEL_METHODS else Queue.EXTRACT


def send(job: Document | Summary) -> bool:
    """Say whether the broker took the message. If not, the sweeper sends it later."""
    task = READ_TASK if isinstance(job, Document) else SUMMARIZE_TASK
    try:
        app.send_task(task, args=[str(job.pk)], queue=queue_for(job).value, ignore_result=True)
    except Exception as error:  # each transport raises its own kinds
        logger.warning("Job %s stays queued: the broker did not take it (%s).", job.pk, type(error).__name__)
        return False
    type(job).objects.filter(pk=job.pk).update(sent_at=Now())
    return True
