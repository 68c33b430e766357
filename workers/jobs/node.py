"""Whether a worker's host has the uploads."""

from dataclasses import dataclass
from pathlib import Path
from uuid import UUID

from django.conf import settings
from django.core.files.storage import default_storage

from summaries.jobs.kinds import Queue
from summaries.models import Document


@dataclass(frozen=True)
class Node:
    is_site: bool  # it has the site's own data folder, so a file that is missing here is lost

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
