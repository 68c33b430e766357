"""A worker's hold on a job. Every write is conditional on the attempt, so a stale worker changes nothing."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Now

from summaries.jobs import actions
from summaries.jobs.kinds import KINDS, POSTPONED
from summaries.models import Cause, Job, Status, Summary
from summaries.services import indexing, novelty

DURATION = timedelta(seconds=60)
MAX_CRASHES = 3
CRASHED = (
    f"The worker stopped {MAX_CRASHES} times while working on this. It may have run out of memory: "
    "close other programs and retry."
)


@dataclass(frozen=True)
class Lease:
    model: type[Job]
    job_id: UUID
    attempt: int

    def is_held(self) -> bool:
        """False once the job is cancelled, deleted or given to another worker, or must give way."""
        return self._row().filter(KINDS[self.model].is_ready).exists()

    def renew(self, **fields: Any) -> bool:
        return bool(self._row().update(lease_until=Now() + DURATION, **fields))

    @transaction.atomic
    def succeed(self, **fields: Any) -> None:
        if self.model is Summary:  # first, since a deletion too locks the documents before their summaries
            novelty.record(self.job_id, fields.get("result", {}).get("still_new"))
        if _finish(self._row(), Status.SUCCEEDED, progress={}, **fields):
            indexing.index_job(self.model, self.job_id)
        else:
            transaction.set_rollback(True)

    def fail(self, message: str, cause: Cause = Cause.OTHER) -> None:
        _finish(self._row(), Status.FAILED, error=message, cause=cause)

    def release(self) -> None:
        """Requeue the job without counting a crash."""
        self._row().update(**actions.REQUEUED)

    def postpone(self) -> None:
        """Put the job back, marked as a long one."""
        self._row().update(**actions.REQUEUED | {"progress": {POSTPONED: True}})

    def crashed(self) -> None:
        _count_crash(self._row())

    def _row(self) -> QuerySet[Any]:
        return self.model.objects.filter(pk=self.job_id, status=Status.RUNNING, attempt=self.attempt)


def claim(model: type[Job], job_id: UUID, worker_id: UUID) -> Lease | None:
    """Take a job, or return None if it is taken, over, gone or not ready."""
    row = actions.ready(model).filter(pk=job_id)
    attempt = row.values_list("attempt", flat=True).first()
    if attempt is None:
        return None
    won = row.filter(attempt=attempt).update(
        status=Status.RUNNING,
        attempt=attempt + 1,
        worker_id=worker_id,
        lease_until=Now() + DURATION,
        started_at=Now(),
    )
    return Lease(model, job_id, attempt + 1) if won else None


def recover_expired() -> None:
    for model in KINDS:
        _count_crash(model.objects.filter(status=Status.RUNNING, lease_until__lte=Now()))


def _count_crash(running: QuerySet[Any]) -> None:
    _finish(running.filter(crashes__gte=MAX_CRASHES - 1), Status.FAILED, error=CRASHED, cause=Cause.CRASH)
    running.filter(crashes__lt=MAX_CRASHES - 1).update(**actions.REQUEUED, crashes=F("crashes") + 1)


def _finish(running: QuerySet[Any], status: Status, **fields: Any) -> int:
    return running.update(status=status, lease_until=None, finished_at=Now(), **fields)
