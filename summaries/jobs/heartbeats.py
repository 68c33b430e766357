"""Which workers are live, from rows that they renew, so that it is known without the broker."""

import os
import socket
from collections.abc import Sequence
from datetime import timedelta
from uuid import UUID

from django.db.models import QuerySet
from django.db.models.functions import Now

from summaries.core.languages import WRITTEN
from summaries.jobs.kinds import KINDS, Queue
from summaries.models import Status, Worker

HEARTBEAT_SECONDS = 5
SILENCE_LIMIT = timedelta(seconds=20)
GONE_DAYS = 7  # for which a worker that has gone is remembered


def live_workers() -> QuerySet[Worker]:
    return Worker.objects.filter(seen_at__gt=Now() - SILENCE_LIMIT)


def gone_workers() -> QuerySet[Worker]:
    """Those that stopped or fell silent, and that no new one has replaced. The last heard comes first."""
    return Worker.objects.filter(seen_at__lte=Now() - SILENCE_LIMIT).order_by("-seen_at")


def is_gpu(device: str) -> bool:
    return device.startswith(("cuda", "mps"))


def model_workers(on_gpu: bool) -> set[UUID]:
    """The live workers that serve the model queue on that kind of device."""
    live = live_workers().values_list("pk", "device", "queues")
    return {pk for pk, device, queues in live if is_gpu(device) == on_gpu and Queue.MODEL in queues}


def gpu_is_live() -> bool:
    return bool(model_workers(on_gpu=True))


def live_worker_count(queue: str = "") -> int:
    """Counts only those that serve `queue`, if given. Filters in Python: SQLite cannot search JSON lists."""
    live = live_workers().values_list("queues", flat=True)
    return sum(not queue or queue in queues for queues in live)


def written_languages() -> list[str]:
    """Those of the worker that was last heard from. Before any has loaded its writer, the default's."""
    reported = Worker.objects.exclude(languages="").order_by("-seen_at").values_list("languages", flat=True)
    return (reported.first() or "").split() or list(WRITTEN)


def record_heartbeat(
    worker_id: UUID,
    queues: Sequence[str],
    device: str,
    gpu_fault: str = "",
    notices: Sequence[str] = (),
    languages: Sequence[str] = (),
) -> None:
    state = {"seen_at": Now(), "device": device, "gpu_fault": gpu_fault, "notices": "\n".join(notices)}
    state["languages"] = " ".join(languages)
    if not Worker.objects.filter(pk=worker_id).update(**state):
        place = {"host": socket.gethostname(), "queues": list(queues)}
        Worker.objects.filter(pk__in=gone_workers().filter(**place).values("pk")[:1]).delete()
        Worker.objects.create(pk=worker_id, pid=os.getpid(), **place, **state)


def forget_silent_workers() -> None:
    Worker.objects.filter(seen_at__lte=Now() - timedelta(days=GONE_DAYS)).delete()


def record_death(pid: int) -> None:
    """Of a worker of this host."""
    _end(Worker.objects.filter(host=socket.gethostname(), pid=pid))


def sign_off(worker_id: UUID) -> None:
    """By its id, since containers can share a host name and a pid."""
    _end(Worker.objects.filter(pk=worker_id))


def _end(ended: QuerySet[Worker]) -> None:
    """Its leases expire too, so that its jobs are recovered at once."""
    for model in KINDS:
        model.objects.filter(status=Status.RUNNING, worker_id__in=ended.values("pk")).update(
            lease_until=Now()
        )
    ended.filter(pk__in=live_workers()).update(seen_at=Now() - SILENCE_LIMIT)
