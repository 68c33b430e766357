"""JSON Lines input: one object a line, with bad lines named by their number."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from summaries.core.document import Document
from summaries.core.errors import InputError
from workers.readers import read_text
from workers.readers.decoding import decode_file

_PROBLEMS_SHOWN = 5


@dataclass(frozen=True)
class Record:
    line: int
    fields: dict[str, Any]
    problem: str = ""  # why the line could not be parsed

    @property
    def id(self) -> Any:
        return self.fields.get("id")

    def text(self, name: str, default: str | None = None) -> str:
        value = self._get(name)
        if value is None and default is not None:
            return default
        if not isinstance(value, str):
            raise InputError(f'Line {self.line}: "{name}" must be a text.')
        return value

    def texts(self, name: str) -> list[str]:
        value = self._get(name)
        if not (isinstance(value, list) and value and all(isinstance(item, str) for item in value)):
            raise InputError(f'Line {self.line}: "{name}" must be a list of one or more texts.')
        return value

    def documents(self, most: int | None = None) -> list[Document]:
        title, texts = self.text("title", default=""), self.texts("documents")
        documents = []
        for number, text in enumerate(texts[:most], 1):
            try:
                documents.append(read_text(text, title))
            except InputError as error:
                raise InputError(f"Line {self.line}, document {number}: {error}") from error
        return documents

    def _get(self, name: str) -> Any:
        if self.problem:
            raise InputError(f"Line {self.line}: {self.problem}")
        return self.fields.get(name)


def read_records(path: Path) -> Iterator[Record]:
    try:
        text = decode_file(path)
    except OSError as error:
        raise InputError(f"{path} cannot be opened: {error.strerror}.") from error
    if not text.strip():
        raise InputError(f"{path} is empty.")
    # Not splitlines(), which also breaks at characters that JSON allows inside a string.
    for number, line in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        if line.strip():
            yield _parse(number, line)


def refuse(path: Path, problems: list[str]) -> None:
    """Raises if there are any, and names the first few."""
    if (more := len(problems) - _PROBLEMS_SHOWN) > 0:
        problems = [*problems[:_PROBLEMS_SHOWN], f"And {more:,} more."]
    if problems:
        raise InputError(f"{path}: {' '.join(problems)}")


def _parse(number: int, line: str) -> Record:
    try:
        fields = json.loads(line.encode())  # as bytes, since `loads` then skips a byte-order mark
    except (ValueError, RecursionError) as error:
        return Record(
            number, {}, f"not valid JSON ({getattr(error, 'msg', 'too large')}). Write one object a line."
        )
    return (
        Record(number, fields) if isinstance(fields, dict) else Record(number, {}, "expected a JSON object.")
    )
