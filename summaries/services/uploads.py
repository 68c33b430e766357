"""Files sent together. Each is accepted or refused by itself."""

from collections.abc import Callable
from uuid import UUID

from django.contrib.auth.models import User
from django.core.files import File
from django.db import transaction

from summaries.core.errors import InputError
from summaries.models import Document, Summary, Upload
from summaries.services import documents


@transaction.atomic
def receive(owner: User, batch: UUID, file: File, summarize: Callable[[Document], Summary | None]) -> None:
    try:
        document, is_repeat = documents.add_or_reuse_file(owner, file)
        summary = summarize(document)
    except InputError as error:
        refuse(owner, batch, file.name or "", str(error))
        return
    Upload.objects.create(
        owner=owner,
        batch=batch,
        file_name=file.name or "",
        document=document,
        summary=summary,
        is_repeat=is_repeat,
    )


def refuse(owner: User, batch: UUID, file_name: str, cause: str) -> None:
    Upload.objects.create(owner=owner, batch=batch, file_name=file_name, refusal=cause)
