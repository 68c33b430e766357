"""What every job has, and the workers that run them."""

import uuid
from typing import Any, ClassVar

from django.conf import settings
from django.db import models


class Status(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    SUCCEEDED = "succeeded"
    FAILED = "failed"
    CANCELLED = "cancelled"


ACTIVE = (Status.QUEUED, Status.RUNNING)


class Cause(models.TextChoices):
    """The kind of a failure, in words that tell nothing of the file."""

    INPUT = "input", "The file or the request was refused."
    MODEL = "model", "A model could not be fetched, loaded or reached."
    GPU_MEMORY = "gpu_memory", "The GPU had too little free memory."
    TIME = "time", "It reached the time limit."
    DISK = "disk", "The disk was full."
    CRASH = "crash", "The worker stopped repeatedly, perhaps for lack of memory."
    OTHER = "", "It failed for another reason. The log may say more."


class UuidModel(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return str(self.id)


class Job(UuidModel):
    """Work for a worker. The row is the record; a broker message only wakes a worker."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE)
    created_at = models.DateTimeField(auto_now_add=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED, db_index=True)
    error = models.TextField(blank=True)  # may quote the file, so only its owner sees it
    cause = models.CharField(max_length=20, choices=Cause, blank=True, db_default="")
    progress = models.JSONField(default=dict, blank=True)  # the fields of core.request.Progress

    attempt = models.PositiveIntegerField(default=0)  # fencing token: a lease with an older value is void
    crashes = models.PositiveIntegerField(default=0)  # attempts lost with their worker since the last retry
    worker_id = models.UUIDField(null=True, blank=True)  # of the last lease; outlives the Worker row
    lease_until = models.DateTimeField(null=True, blank=True)
    started_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    objects: ClassVar[models.Manager[Any]]

    class Meta:
        abstract = True

    @property
    def is_active(self) -> bool:
        return self.status in ACTIVE


class Worker(UuidModel):
    """A worker process, which is live for as long as it keeps renewing `seen_at`."""

    host = models.CharField(max_length=255)
    pid = models.PositiveIntegerField()
    queues = models.JSONField()
    device = models.CharField(max_length=40)
    gpu_fault = models.TextField(blank=True, db_default="")  # why it uses the CPU, if it has a GPU
    notices = models.TextField(blank=True, db_default="")  # a line for each model that takes a slow path
    languages = models.TextField(blank=True, db_default="")  # the codes of those that it writes
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.host}:{self.pid}"
