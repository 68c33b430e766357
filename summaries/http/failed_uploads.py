"""An upload that fails leaves no file behind, and one that meets a full disk says so."""

import logging
from collections.abc import Callable
from contextlib import ExitStack, suppress
from contextvars import ContextVar
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.core.files.storage import default_storage
from django.db import Error as DatabaseError
from django.db.models.signals import pre_save
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse

from summaries.core import disk_full
from summaries.http import errors
from summaries.http.request_body import LostBody
from summaries.http.upload_handler import ParkingUploadHandler
from summaries.models import Document, upload_path

logger = logging.getLogger(__name__)

_begun: ContextVar[list[Document]] = ContextVar("documents begun by this request")


@receiver(pre_save, sender=Document)
def _note_document(instance: Document, **kwargs: Any) -> None:
    if instance._state.adding:
        _begun.get([]).append(instance)


class FailedUploadMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if isinstance(request.META.get("wsgi.input"), LostBody):
            return _no_room(request)
        token = _begun.set([])
        try:
            with ExitStack() as cleanup:
                return self._park_files(request, cleanup) or self._get_response(request)
        finally:
            for document in _begun.get():
                _remove_file_unless_stored(document)
            _begun.reset(token)

    def _park_files(self, request: HttpRequest, cleanup: ExitStack) -> HttpResponse | None:
        """Reads a page's form now, before other middleware reads it with Django's handlers."""
        if request.content_type != "multipart/form-data" or errors.is_for_programs(request.path_info):
            return None
        try:
            folder = cleanup.enter_context(TemporaryDirectory(prefix="summarizer-upload-"))
            request.upload_handlers = [ParkingUploadHandler(Path(folder))]
            request.FILES  # noqa: B018
        except OSError as error:
            if refusal := self.process_exception(request, error):
                return refusal
            raise
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not disk_full.is_disk_full(error):
            return None
        for handler in request.upload_handlers:
            with suppress(OSError):  # closing a temporary file tries to write once more
                handler.upload_interrupted()
        return _no_room(request)


def _remove_file_unless_stored(document: Document) -> None:
    # A rollback removes the row but not the file. If the database cannot be asked, keep the file.
    with suppress(DatabaseError, OSError):
        if not Document.objects.filter(pk=document.pk).exists():
            default_storage.delete(upload_path(document, document.file_name))


def _no_room(request: HttpRequest) -> HttpResponse:
    logger.error("A request was refused: the data folder, the temporary folder or the database is full.")
    return errors.answer(request, 507, disk_full.MESSAGE)
