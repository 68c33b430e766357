"""What a worker's host has: a GPU or not, the uploads or not."""

import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from uuid import UUID

from django.conf import settings
from django.core.files.storage import default_storage

from summaries.jobs.heartbeats import is_gpu
from summaries.jobs.kinds import Queue
from summaries.models import Document

_GPU_DRIVERS = ("/dev/nvidiactl", "/dev/dxg", "/dev/kfd")  # NVIDIA, WSL, ROCm


@dataclass(frozen=True)
class Node:
    device: str
    is_site: bool  # it has the site's own data folder, so a file that is missing here is lost

    @property
    def has_gpu(self) -> bool:
        return is_gpu(self.device)

    @property
    def has_uploads(self) -> bool:
        return self.is_site or has_uploads_folder()

    def default_queues(self) -> list[Queue]:
        return [queue for queue in Queue if queue is not Queue.READ or self.has_uploads]

    def can_read(self, document_id: UUID) -> bool:
        if self.is_site:
            return True
        name = Document.objects.filter(pk=document_id).values_list("file", flat=True).first()
        return (
            default_storage.exists(name) if name else self.has_uploads
        )  # a link is fetched into the uploads


def has_uploads_folder() -> bool:
    return Path(settings.MEDIA_ROOT).is_dir()


def find_device(wanted: str) -> str:
    """Resolve `auto` to a device, in a subprocess, which keeps torch out of the worker's memory."""
    if wanted != "auto":
        return wanted
    if not any(Path(driver).exists() for driver in _GPU_DRIVERS):
        return "cpu"
    probe = [sys.executable, "-P", "-c", "import torch; raise SystemExit(not torch.cuda.is_available())"]
    return "cpu" if subprocess.run(probe, check=False).returncode else "cuda"
