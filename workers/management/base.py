from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from summaries.core.document import Document
from summaries.core.errors import AmbiguousColumnError, InputError, SummarizerError
from workers.engine.readers.isolated import read_isolated


class EngineCommand(BaseCommand):
    """A command that needs no database, and reports a refusal as one line."""

    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except SummarizerError as error:
            raise CommandError(str(error)) from error


def add_column_option(parser: ArgumentParser) -> None:
    parser.add_argument("--column", default="", help="the column of a CSV or TSV file that holds the text")


def read_document(path: Path, column: str) -> Document:
    try:
        return read_isolated(path, path.name, column=column)
    except AmbiguousColumnError as error:
        raise InputError(f"{error} Name it with --column.") from error
