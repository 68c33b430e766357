"""What one user may queue and store. Call the checks inside the transaction that adds the rows."""

from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import Sum

from summaries.core.errors import InputError
from summaries.jobs.kinds import KINDS
from summaries.models import ACTIVE, Document, Job, Summary


class QuotaError(InputError):
    status: int  # of the HTTP response


class QueueFullError(QuotaError):
    status = 429


class StorageFullError(QuotaError):
    status = 413


def check_queue(owner_id: int, model: type[Job]) -> None:
    take_turn(owner_id)
    if model.objects.filter(owner_id=owner_id, status__in=ACTIVE).count() >= settings.MAX_QUEUED_JOBS:
        raise QueueFullError(
            f"You have reached the limit of {settings.MAX_QUEUED_JOBS:,} {KINDS[model].backlog}. "
            "Let some finish, or cancel some, and try again."
        )


def check_upload(owner: User, size: int) -> None:
    check_queue(owner.pk, Document)
    # Check now for the summary that usually follows: a later rollback would leave the file on the disk.
    check_queue(owner.pk, Summary)
    check_storage(owner, size)


def check_storage(owner: User, size: int) -> None:
    if stored_bytes(owner) + size > settings.MAX_STORAGE_MB * 2**20:
        raise StorageFullError(
            f"This would take your files over the storage limit of {settings.MAX_STORAGE_MB:,} MB. "
            "Delete some documents, or ask the site’s owner to raise the limit."
        )


def stored_bytes(owner: User) -> int:
    return Document.objects.filter(owner=owner).aggregate(total=Sum("size"))["total"] or 0


def take_turn(owner_id: int) -> None:
    # Lock the user's row, or concurrent requests could all pass the same quota check.
    list(User.objects.filter(pk=owner_id).select_for_update(no_key=True).values_list("pk"))
