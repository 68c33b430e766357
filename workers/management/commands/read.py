"""`read FILE`: the text as the summarizer sees it."""

import io
import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from summaries.core.document import Document
from summaries.core.errors import AmbiguousColumnError, InputError
from workers.engine.readers.isolated import read_isolated


class Command(BaseCommand):
    help = "Print a file's text as it is read for summarizing."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--column", default="", help="the column of a CSV or TSV file that holds the text"
        )
        parser.add_argument(
            "--json", action="store_true", help="add the title, language, sentences and notes"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        path: Path = options["file"]
        try:
            document = read_isolated(path, path.name, column=options["column"])
        except AmbiguousColumnError as error:
            raise CommandError(f"{error} Name it with --column.") from error
        except InputError as error:
            raise CommandError(str(error)) from error
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # the locale's may lack the document's characters
        if options["json"]:
            self.stdout.write(json.dumps(_as_json(document), ensure_ascii=False))
            return
        self.stdout.write(document.text)
        for note in document.notes:
            self.stderr.write(note)


def _sentence(document: Document, start: int, end: int) -> dict[str, int | None]:
    fields = {"start": start, "end": end, "page": document.page_at(start)}
    seconds = document.time_at(start)
    return fields if seconds is None else fields | {"time": seconds}


def _as_json(document: Document) -> dict[str, Any]:
    return {
        "title": document.title,
        "language": document.language,
        "text": document.text,
        "sentences": [_sentence(document, start, end) for start, end, _ in document.sentences],
        "notes": list(document.notes),
    }
