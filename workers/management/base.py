import io
import json
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, OutputWrapper
from django.db import OperationalError
from tqdm import tqdm

from summaries.core.document import Document
from summaries.core.errors import AmbiguousColumnError, InputError, SummarizerError
from workers.engine.backends.config import ModelConfig
from workers.readers.isolated import read_isolated
from workers.readers.jsonl import Record, read_records


class EngineCommand(BaseCommand):
    """A command that needs no database, and reports a refusal as one line."""

    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except SummarizerError as error:
            raise CommandError(str(error)) from error


def add_column_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--column", default="", help="the column of a table that holds the text, or * for all"
    )


def add_language_option(parser: ArgumentParser) -> None:
    parser.add_argument("--language", default="", metavar="CODE", help="to write in, such as en or de")


def write_utf8() -> None:
    """The locale's encoding may lack a document's characters."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")


def read_document(path: Path, column: str) -> Document:
    try:
        with tqdm(bar_format="{desc}", disable=None, leave=False) as line:
            return read_isolated(path, path.name, column=column, report=line.set_description_str)
    except AmbiguousColumnError as error:
        raise InputError(f"{error} Name it with --column, or read all with --column '*'.") from error


def read_documents(paths: Sequence[Path], column: str) -> list[Document]:
    documents = []
    for path in paths:
        try:
            documents.append(read_document(path, column))
        except InputError as error:
            raise InputError(f"{path}: {error}") from error
    return documents


def jobs_at_once(config: ModelConfig) -> int:
    return config.jobs_at_once(config.gpu if config.may_use_gpu else "cpu")


def answer_batch(
    path: Path, answer: Callable[[Record], dict[str, Any]], out: OutputWrapper, at_once: int = 1
) -> None:
    """One line of JSON for each record, in order. A bad one gets an `error`, and does not stop the rest."""

    def line_for(record: Record) -> str:
        try:
            return json.dumps({"id": record.id} | answer(record))
        except InputError as error:
            return json.dumps({"id": record.id, "error": str(error)})

    records = list(read_records(path))
    pool = ThreadPoolExecutor(at_once)
    try:
        # The first goes alone, since loading a model changes settings of torch that all threads share.
        lines = chain.from_iterable(pool.map(line_for, part) for part in (records[:1], records[1:]))
        for line in tqdm(lines, total=len(records), unit="row", disable=None):
            out.write(line)
            out.flush()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)  # an error or Ctrl-C need not wait for the others


def migrate() -> None:
    try:
        call_command("migrate", interactive=False, verbosity=0)
    except OperationalError as error:
        raise CommandError(f"The database could not be opened: {str(error).splitlines()[0]}") from None
