import hashlib
from itertools import islice
from pathlib import PurePath
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.contrib.auth.models import User
from django.core.files import File
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Q

from summaries import selectors
from summaries.core import limits
from summaries.core.addresses import LINKS_ARE_OFF, checked_link
from summaries.core.errors import InputError
from summaries.core.formats import format_for
from summaries.core.words import word_spans
from summaries.jobs import actions
from summaries.models import Document, Status, Summary
from summaries.services import indexing, quotas

PASTED_FILE_NAME = "Pasted text.txt"
MAX_TITLE_CHARACTERS = 300
_OPENING_WORDS = 12


def check_file(file: File) -> None:
    """Refuse what can be refused without reading the file, which only a worker does."""
    format_for(file.name or "")
    if not file.size:
        raise InputError(f"“{file.name}” is empty.")
    if file.size > limits.MAX_FILE_BYTES:
        raise InputError(too_large(file.name or ""))


def too_large(file_name: str) -> str:
    return f"“{file_name}” is larger than the limit of {limits.MAX_FILE_BYTES // 2**20} MB."


def add_file(owner: User, file: File, title: str = "") -> Document:
    return _add(owner, file, title, working_title=PurePath(file.name or "").stem)


@transaction.atomic
def add_or_reuse_file(owner: User, file: File, title: str = "") -> tuple[Document, bool]:
    """The document, and whether it was uploaded before. An earlier one that failed is read again."""
    if document := earlier_upload(owner, file):
        return reuse(document, title), True
    return add_file(owner, file, title), False


def earlier_upload(owner: User, file: File) -> Document | None:
    """One that an earlier version read does not count, since it may have been misread."""
    check_file(file)
    same_bytes = Document.objects.filter(owner=owner, sha256=digest_of(file)).defer("text", "layout")
    # A failed link would be fetched again, and might then be another file.
    for document in same_bytes.filter(Q(url="") | ~Q(status=Status.FAILED)).order_by("-created_at"):
        if format_for(document.file_name) == format_for(file.name or "") and not document.is_outdated:
            return document
    return None


def reuse(document: Document, title: str = "") -> Document:
    if title:
        rename(document, title)
    actions.retry(document)
    return document


@transaction.atomic
def rename(document: Document, title: str) -> None:
    document.title, document.title_is_given = title[:MAX_TITLE_CHARACTERS], True
    if Document.objects.filter(pk=document.pk).update(title=document.title, title_is_given=True):
        indexing.index_title(document)


def keep_choices(document: Document, choices: dict[str, Any] | None) -> None:
    """For the form on its page. They are not in the address, because a focus is the user's own text."""
    Document.objects.filter(pk=document.pk).update(choices=choices)


def add_copy(document: Document, column: str = "") -> Document:
    """Read the file again as a new document. The old one stays, because summaries point into its text."""
    if not (document.file and default_storage.exists(document.file.name)):
        raise InputError("The document's file is not stored here, so it cannot be read again.")
    with document.file.open("rb") as stored:
        title = document.title if document.title_is_given else ""
        file = File(stored, name=document.file_name)
        return _add(
            document.owner, file, title, working_title=document.title, url=document.url, column=column
        )


@transaction.atomic
def resume(document: Document, column: str = "") -> list[Summary]:
    """Read a failed or cancelled document again. Returns its owner's summaries that were waiting for it."""
    stopped = Document.objects.filter(pk=document.pk, status__in=actions.STOPPED)
    if not stopped.update(column=column or document.column):
        return []
    own = selectors.readable_summaries(document.owner).filter(owner=document.owner_id, documents=document)
    waiting = list(own.filter(status__in=(Status.QUEUED, Status.FAILED)))
    actions.retry(document)
    for summary in waiting:
        actions.retry(summary)
    return waiting


def add_text(owner: User, text: str, title: str = "") -> Document:
    file = ContentFile(text.encode(), name=PASTED_FILE_NAME)
    return _add(owner, file, title, working_title=_opening(text))


@transaction.atomic
def _add(owner: User, file: File, title: str, working_title: str, **given: str) -> Document:
    check_file(file)
    quotas.check_upload(owner, file.size)
    fields = {"file": file, "file_name": file.name or "", "size": file.size, "sha256": digest_of(file)}
    return _create(owner, title, working_title, **given, **fields)


@transaction.atomic
def add_link(owner: User, url: str, title: str = "") -> Document:
    if not settings.LINKS:
        raise InputError(LINKS_ARE_OFF)
    url = checked_link(url)
    quotas.check_upload(owner, 0)
    return _create(owner, title, url, url=url, file_name=url[:255], size=0)


def keep_fetched(document: Document, file: File) -> dict[str, Any]:
    """Stores what a link led to, as its original. Returns the fields that record it."""
    check_file(file)
    quotas.check_storage(document.owner, file.size - document.size)
    # Under a name of its own, so that a worker that has lost the job cannot overwrite another's file.
    stored = default_storage.save(uuid4().hex, file)
    return {"file": stored, "file_name": file.name, "size": file.size, "sha256": digest_of(file)}


def _create(owner: User, title: str, working_title: str, **fields: Any) -> Document:
    shown = (title or working_title)[:MAX_TITLE_CHARACTERS]
    document = Document.objects.create(owner=owner, title=shown, title_is_given=bool(title), **fields)
    indexing.index_title(document)
    actions.enqueue(document)
    return document


def digest_of(file: File) -> str:
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    return digest.hexdigest()


def _opening(text: str) -> str:
    line = text.lstrip().partition("\n")[0]
    words = list(islice(word_spans(line), _OPENING_WORDS + 1))
    if len(words) > _OPENING_WORDS:
        line = line[: words[-2][1]] + "…"
    return " ".join(line.split())
