"""What users do to jobs: queue, cancel and retry. What workers do is in `leases`."""

from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Now

from summaries.jobs import broker
from summaries.jobs.kinds import KINDS
from summaries.models import ACTIVE, Cause, Document, Job, Status, Summary, SummaryInput, Upload
from summaries.services import omissions, quotas, trained

STOPPED = (Status.FAILED, Status.CANCELLED)
REQUEUED: dict[str, Any] = {"status": Status.QUEUED, "progress": {}, "lease_until": None}


def enqueue(job: Job) -> None:
    """Send a queued job once the transaction commits. A summary waits until its documents are read."""
    transaction.on_commit(lambda: _dispatch(job), robust=True)


def cancel(job: Job) -> None:
    """Stop a queued or running job. Its worker notices within a second.

    A file's reading stops with its last summary, but not with a digest, which it was not added for.
    """
    with transaction.atomic():
        if cancel_all(type(job).objects.filter(pk=job.pk)):
            if isinstance(job, Document):
                cancel_all(Summary.objects.filter(pk__in=job.summaries.values("pk")))
            elif isinstance(job, Summary) and not _is_digest(job):
                wanted = SummaryInput.objects.filter(document=OuterRef("pk"), summary__status__in=ACTIVE)
                own = job.documents.filter(owner=job.owner_id)
                cancel_all(Document.objects.filter(~Exists(wanted), pk__in=own.values("pk")))
    job.refresh_from_db()


def retry(job: Job) -> None:
    """Queue a failed or cancelled job again. So are a summary's documents, if they are its owner's."""
    with transaction.atomic():
        stopped = type(job).objects.filter(pk=job.pk, status__in=STOPPED)
        if stopped.exists():
            quotas.check_queue(job.owner_id, type(job))
        if isinstance(job, Document) and job.url:
            # What could not be read may have been a passing page of the site's, so it is fetched again.
            Document.objects.filter(pk=job.pk, status=Status.FAILED, columns=[]).update(sha256="")
        if stopped.update(**REQUEUED, error="", cause=Cause.OTHER, crashes=0, finished_at=None):
            if isinstance(job, Summary):
                trained.pin_again(job)
                for document in job.documents.filter(owner=job.owner_id, status__in=STOPPED):
                    retry(document)
            enqueue(job)
    job.refresh_from_db()


def ready(model: type[Job]) -> QuerySet[Any]:
    """The queued jobs that can run."""
    return model.objects.filter(KINDS[model].is_ready, status=Status.QUEUED)


def advance(summaries: QuerySet[Summary]) -> None:
    """Send those of the summaries that can run, and fail those that never can."""
    fail_unreadable(summaries)
    for summary in ready(Summary).filter(pk__in=summaries.values("pk")).only("pk"):
        broker.send(summary)


def fail_unreadable(summaries: QuerySet[Summary]) -> None:
    omissions.omit_unreadable(summaries)
    # A summary with a usable document left must not fail: the next call omits any that failed just now.
    usable = SummaryInput.objects.filter(summary=OuterRef("summary")).exclude(document__status__in=STOPPED)
    blocked = SummaryInput.objects.filter(
        summary__in=summaries, summary__status=Status.QUEUED, document__status__in=STOPPED
    ).exclude(Exists(usable))
    found = blocked.values_list("pk", "summary_id", "document__error", "document__cause")
    for pk, summary_id, error, cause in found:
        # Checked again in the UPDATE, since the user may have retried meanwhile.
        Summary.objects.filter(Exists(blocked.filter(pk=pk)), pk=summary_id, status=Status.QUEUED).update(
            status=Status.FAILED,
            error=error or "Reading the document was cancelled.",
            cause=cause,
            finished_at=Now(),
        )


def _is_digest(summary: Summary) -> bool:
    """Its other files may have been left out."""
    has_omissions = Upload.objects.filter(summary=summary).exclude(refusal="").exists()
    return bool(summary.collection_id) or summary.inputs.count() > 1 or has_omissions


def _dispatch(job: Job) -> None:
    if isinstance(job, Summary):
        advance(Summary.objects.filter(pk=job.pk))
    else:
        broker.send(job)


def cancel_all(jobs: QuerySet[Any]) -> int:
    # `jobs` must have no join: Django would move the status test into a subquery, which PostgreSQL does not
    # repeat after waiting for a row that a worker is finishing.
    return jobs.filter(status__in=ACTIVE).update(status=Status.CANCELLED, lease_until=None, finished_at=Now())
