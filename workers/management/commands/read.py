import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from summaries.core.document import Document
from workers.management.base import EngineCommand, add_column_option, read_document, write_utf8


class Command(EngineCommand):
    help = "Print a file's text as it is read for summarizing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        add_column_option(parser)
        parser.add_argument(
            "--json", action="store_true", help="add the title, language, sentences and notes"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        document = read_document(options["file"], options["column"])
        write_utf8()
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
