"""The state of workers and queues, for the status page. It reads no title and no text."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Count, F, Min, Q, Value
from django.db.models.functions import Now

from summaries.jobs import heartbeats, scheduling
from summaries.jobs.kinds import KINDS, Queue, served_by
from summaries.models import Cause, Status, Worker

FAILURE_DAYS = 7
MOST_FAILURES = 20
_FIELDS = ("pk", "owner_id", "worker_id", "started_at", "finished_at", "error", "cause")


@dataclass(frozen=True)
class QueueState:
    name: Queue
    waiting: int
    oldest: datetime | None
    running: int
    workers: int


def queue_states() -> list[QueueState]:
    states = []
    for queue in Queue:
        kinds = served_by(queue)
        ready = [
            scheduling.ready_in(queue, model).aggregate(n=Count("pk"), at=Min("created_at"))
            for model in kinds
        ]
        running = sum(
            model.objects.filter(belongs, status=Status.RUNNING).count() for model, belongs in kinds.items()
        )
        oldest = min((kind["at"] for kind in ready if kind["at"]), default=None)
        waiting = sum(kind["n"] for kind in ready)
        states.append(QueueState(queue, waiting, oldest, running, heartbeats.live_worker_count(queue)))
    return states


def workers_with_jobs() -> list[tuple[Worker, list[dict[str, Any]]]]:
    running = _jobs(Q(status=Status.RUNNING))
    live = heartbeats.live_workers().order_by("host", "pid")
    return [(worker, [job for job in running if job["worker_id"] == worker.pk]) for worker in live]


def recent_failures(viewer: User) -> list[dict[str, Any]]:
    """A superuser sees everyone's. An error can quote a file, so of another's only the kind is given."""
    failed = Q(status=Status.FAILED, finished_at__gte=Now() - timedelta(days=FAILURE_DAYS))
    jobs = _jobs(failed if viewer.is_superuser else failed & Q(owner=viewer), most=MOST_FAILURES)
    for job in jobs:
        if job["owner_id"] != viewer.pk:
            job["error"] = Cause(job["cause"]).label
    return sorted(jobs, key=lambda job: job["finished_at"], reverse=True)[:MOST_FAILURES]


def _jobs(condition: Q, most: int | None = None) -> list[dict[str, Any]]:
    found: list[Any] = []
    for model, kind in KINDS.items():
        rows = model.objects.filter(condition).order_by("-finished_at")
        found += rows.values(*_FIELDS, kind=Value(kind.label), username=F("owner__username"))[:most]
    return found
