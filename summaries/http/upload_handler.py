"""Saves uploads to closed files. Django's handler keeps each open, and macOS allows only 256."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any
from uuid import uuid4

from django.core.files import File
from django.core.files.uploadedfile import UploadedFile
from django.core.files.uploadhandler import FileUploadHandler


class ParkedFile(UploadedFile):
    """Open only while its chunks are being read."""

    def __init__(self, path: Path, name: str | None, size: int) -> None:
        super().__init__(name=name, size=size)
        self._path = path

    def chunks(self, chunk_size: int | None = None) -> Iterator[bytes]:
        with self._path.open("rb") as file:
            yield from File(file).chunks(chunk_size)

    def close(self) -> None:
        """There is nothing to close."""


class ParkingUploadHandler(FileUploadHandler):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = folder

    def new_file(self, *args: Any, **kwargs: Any) -> None:
        super().new_file(*args, **kwargs)
        self._path = self._folder / uuid4().hex
        self._path.touch()

    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        with self._path.open("ab") as file:
            file.write(raw_data)

    def file_complete(self, file_size: int) -> ParkedFile:
        return ParkedFile(self._path, self.file_name, file_size)
