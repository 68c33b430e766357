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
from summaries.models import Document
from summaries.services.jobs import enqueue

PASTED_FILE_NAME = "Pasted text.txt"
MAX_TITLE_CHARACTERS = 300
_OPENING_WORDS = 12


def check_file(file: File) -> None:
    """Refuse what can be refused without reading the file, which only a worker does."""
    format_for(file.name or "")
    if not file.size:
        raise InputError(f"“{file.name}” is empty.")
    if file.size > limits.MAX_FILE_BYTES:
        raise InputError(f"“{file.name}” is larger than the limit of {limits.MAX_FILE_BYTES // 2**20} MB.")


def add_file(owner: User, file: File, title: str = "") -> Document:
    return _add(owner, file, title, working_title=PurePath(file.name or "").stem)


def add_text(owner: User, text: str, title: str = "") -> Document:
    file = ContentFile(text.encode(), name=PASTED_FILE_NAME)
    return _add(owner, file, title, working_title=_opening(text))


@transaction.atomic
def _add(owner: User, file: File, title: str, working_title: str) -> Document:
    check_file(file)
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    document = Document.objects.create(
        owner=owner,
        title=(title or working_title)[:MAX_TITLE_CHARACTERS],
        title_is_given=bool(title),
        file=file,
        file_name=file.name or "",
        size=file.size,
        sha256=digest.hexdigest(),
    )
    enqueue(document)
    return document


def _opening(text: str) -> str:
    line = text.lstrip().partition("\n")[0]
    words = list(islice(WORD.finditer(line), _OPENING_WORDS + 1))
    if len(words) > _OPENING_WORDS:
        line = line[: words[-2].end()] + "…"
    return " ".join(line.split())
