import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from summaries.core.changes.compare import compare
from summaries.core.changes.lines import further_line
from summaries.core.summary import Source
from workers.management.base import EngineCommand, add_column_option, read_documents, write_utf8


class Command(EngineCommand):
    help = "Print what changed between two versions of a document."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("old", type=Path)
        parser.add_argument("new", type=Path)
        add_column_option(parser)
        parser.add_argument("--json", action="store_true", help="print the changes with their offsets")

    def handle(self, *args: Any, **options: Any) -> None:
        documents = read_documents([options["old"], options["new"]], options["column"])
        report = compare(*documents)
        write_utf8()
        if options["json"]:
            self.stdout.write(json.dumps(report.to_dict(), ensure_ascii=False))
            return

        def quoted(source: Source) -> str:
            place = documents[source.document].place_of(source.start, source.end)
            side = ", ".join(filter(None, [("Old", "New")[source.document], place]))
            return f"  {side}: {' '.join(source.quote.split())}"

        lines = [report.overview, *(f"- {line.text} [{line.change + 1}]" for line in report.summary)]
        lines += filter(None, [further_line(report.further)])
        for number, change in enumerate(report.changes, 1):
            lines += ["", f"[{number}] {change.label}", *map(quoted, change.sources)]
        self.stdout.write("\n".join(lines))
        for note in report.notes:
            self.stderr.write(note)
