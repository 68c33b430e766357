"""Picks the next job, fairly among owners. It reads the rows, so the order of messages does not matter."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db.models import Case, Count, Max, Q, QuerySet, When, Window
from django.db.models.functions import RowNumber

from summaries.jobs import actions
from summaries.jobs.kinds import KINDS, Queue, served_by
from summaries.models import Job, Status

_LOOK_BACK = timedelta(hours=1)  # how far before the oldest waiting job to look at past jobs


@dataclass(frozen=True)
class Waiting:
    model: type[Job]
    job_id: UUID
    owner_id: int
    created_at: datetime
    is_long: bool
    crashes: int


def next_in_line(queue: Queue) -> list[Waiting]:
    """Each owner's oldest quick and oldest long job.

    First comes the owner with the fewest jobs running, and among those the one served longest ago.
    """
    heads = [head for model in served_by(queue) for head in _heads(queue, model)]
    heads.sort(key=lambda head: head.created_at)
    if len({head.owner_id for head in heads}) > 1:
        running, served = _service(queue, heads)
        heads.sort(key=lambda head: (running[head.owner_id], served.get(head.owner_id, 0)))
    return heads


def any_job_is(*statuses: Status) -> bool:
    """Cheap enough for an idle site to ask every few seconds."""
    return any(model.objects.filter(status__in=statuses).exists() for model in KINDS)


def busy_workers(queue: Queue) -> set[UUID]:
    return {
        worker
        for model, belongs in served_by(queue).items()
        for worker in model.objects.filter(belongs, status=Status.RUNNING).values_list("worker_id", flat=True)
    }


def ready_in(queue: Queue, model: type[Job]) -> QuerySet[Any]:
    return actions.ready(model).filter(KINDS[model].queues[queue])


def _heads(queue: Queue, model: type[Job]) -> list[Waiting]:
    rows = (
        ready_in(queue, model)
        .annotate(is_long=Case(When(KINDS[model].is_long, then=True), default=False))
        .annotate(place=Window(RowNumber(), partition_by=["owner", "is_long"], order_by="created_at"))
        .filter(place=1)
    )
    return [
        Waiting(model, *row) for row in rows.values_list("pk", "owner", "created_at", "is_long", "crashes")
    ]


def _service(queue: Queue, heads: Sequence[Waiting]) -> tuple[Counter[int], dict[int, float]]:
    """By owner: how many jobs of this queue are running, and when the last one began."""
    running: Counter[int] = Counter()
    served: dict[int, float] = {}
    owners, is_running = {head.owner_id for head in heads}, Q(status=Status.RUNNING)
    recent = Q(created_at__gte=heads[0].created_at - _LOOK_BACK, started_at__isnull=False)
    for model, belongs in served_by(queue).items():
        rows = model.objects.filter(belongs, recent | is_running, owner__in=owners).values_list("owner")
        for owner, count, last in rows.annotate(n=Count("pk", filter=is_running), at=Max("started_at")):
            running[owner] += count
            served[owner] = max(served.get(owner, 0), last.timestamp() if last else 0)
    return running, served
