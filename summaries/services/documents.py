import hashlib
from itertools import islice
from pathlib import PurePath

from django.contrib.auth.models import User
from django.core.files import File
from django.core.files.base import ContentFile
from django.db import transaction

from summaries.core import limits
from summaries.core.errors import InputError
from summaries.core.formats import format_for
from summaries.core.words import WORD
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
    check_file(file)
    same_bytes = Document.objects.filter(owner=owner, sha256=_digest(file)).defer("text", "layout")
    for document in same_bytes.order_by("-created_at"):
        if format_for(document.file_name) == format_for(file.name or ""):
            if title:
                rename(document, title)
            actions.retry(document)
            return document, True
    return add_file(owner, file, title), False


@transaction.atomic
def rename(document: Document, title: str) -> None:
    document.title, document.title_is_given = title[:MAX_TITLE_CHARACTERS], True
    if Document.objects.filter(pk=document.pk).update(title=document.title, title_is_given=True):
        indexing.index_title(document)


def add_copy(document: Document) -> Document:
    """Read the file again as a new document. The old one stays, because summaries point into its text."""
    with document.file.open("rb") as stored:
        title = document.title if document.title_is_given else ""
        return add_file(document.owner, File(stored, name=document.file_name), title)


@transaction.atomic
def resume(document: Document, column: str = "") -> list[Summary]:
    """Read a failed or cancelled document again. Returns the summaries that were waiting for it."""
    stopped = Document.objects.filter(pk=document.pk, status__in=actions.STOPPED)
    if not stopped.update(column=column or document.column):
        return []
    waiting = list(document.summaries.filter(status__in=(Status.QUEUED, Status.FAILED)))
    actions.retry(document)
    for summary in waiting:
        actions.retry(summary)
    return waiting


def add_text(owner: User, text: str, title: str = "") -> Document:
    file = ContentFile(text.encode(), name=PASTED_FILE_NAME)
    return _add(owner, file, title, working_title=_opening(text))


@transaction.atomic
def _add(owner: User, file: File, title: str, working_title: str) -> Document:
    check_file(file)
    quotas.check_upload(owner, file.size)
    document = Document.objects.create(
        owner=owner,
        title=(title or working_title)[:MAX_TITLE_CHARACTERS],
        title_is_given=bool(title),
        file=file,
        file_name=file.name or "",
        size=file.size,
        sha256=_digest(file),
    )
    indexing.index_title(document)
    actions.enqueue(document)
    return document


def _digest(file: File) -> str:
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    return digest.hexdigest()


def _opening(text: str) -> str:
    line = text.lstrip().partition("\n")[0]
    words = list(islice(WORD.finditer(line), _OPENING_WORDS + 1))
    if len(words) > _OPENING_WORDS:
        line = line[: words[-2].end()] + "…"
    return " ".join(line.split())
