"""Permanent deletion. A running worker only UPDATEs its row, so it cannot bring a deleted one back."""

from collections.abc import Iterable
from contextlib import AbstractContextManager, suppress
from typing import Any
from uuid import UUID

from django.contrib.auth.models import User
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import QuerySet

from summaries import selectors
from summaries.models import Analysis, Document, Share, Summary, Tombstone
from summaries.services import access, indexing, losses, notices


@transaction.atomic
def delete_documents(owner: User, ids: Iterable[UUID], cause: str = "") -> int:
    """Also deletes their files, analyses and everyone's summaries of them. Returns how many there were."""
    rows = Document.objects.filter(owner=owner, pk__in=list(ids))
    quoting = selectors.all_summaries_quoting(rows.values_list("pk", flat=True))
    _tell_colleagues(owner, quoting, cause or f"{owner.username} deleted a document")
    with _ending_shares(quoting):
        return _delete(rows.only("file"))


@transaction.atomic
def delete_summaries(owner: User, ids: Iterable[UUID], cause: str = "") -> int:
    """Also deletes their versions, but not their documents. Returns how many summaries were deleted."""
    rows = Summary.objects.filter(owner=owner, pk__in=list(ids))
    _tell_colleagues(owner, rows, cause or f"{owner.username} deleted a summary")
    erase_remnants_on_commit()
    with _ending_shares(rows):
        return _delete(rows.only("pk"))


def _ending_shares(going: QuerySet[Summary]) -> AbstractContextManager[None]:
    """A shared summary may have been a colleague's only way to a document."""
    return access.changing(User.objects.filter(pk__in=Share.objects.filter(summary__in=going).values("user")))


def _tell_colleagues(owner: User, going: QuerySet[Summary], cause: str) -> None:
    for name, work in losses.deleted_with(going, owner).items():
        notices.tell(User.objects.get(username=name), f"{cause}, and work of yours went with it: {work}.")


def clear_away(document: Document) -> None:
    """Delete a document's summaries, analyses and file, which no cascade reaches. Runs on `pre_delete`."""
    _lock(Document.objects.filter(pk=document.pk))
    _delete(selectors.all_summaries_quoting([document.pk]).only("pk"))
    _delete(Analysis.objects.filter(pk__in=document.analyses.values("pk")).only("pk"))
    # Read under the lock, since a worker may just have fetched it.
    if name := Document.objects.filter(pk=document.pk).values_list("file", flat=True).first():
        discard_file(name)
    erase_remnants_on_commit()


def discard_file(name: str) -> None:
    """Remove a stored file once the transaction commits, even after a crash."""
    Tombstone.objects.get_or_create(name=name)
    transaction.on_commit(lambda: _remove_file(name), robust=True)


def erase_remnants_on_commit() -> None:
    transaction.on_commit(indexing.erase_remnants, robust=True)


def remove_leftover_files() -> None:
    """Finish the deletions that a crash cut short."""
    for name in list(Tombstone.objects.values_list("name", flat=True)):
        with suppress(OSError):  # its tombstone stays, for the next sweep
            _remove_file(name)


def _remove_file(name: str) -> None:
    default_storage.delete(name)
    Tombstone.objects.filter(name=name).delete()


def _delete(rows: QuerySet[Any]) -> int:
    count = _lock(rows)
    rows.delete()
    return count


def _lock(rows: QuerySet[Any]) -> int:
    # Waits for a worker that is saving, whose new search entries would otherwise escape the cascade.
    return len(rows.select_for_update().order_by("pk").values_list("pk"))
