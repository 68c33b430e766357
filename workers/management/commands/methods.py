"""`methods`: the catalog."""

import json
from argparse import ArgumentParser
from dataclasses import asdict
from typing import Any

from summaries.core.catalog import METHODS
from workers.management.base import EngineCommand


class Command(EngineCommand):
    help = "List the summarization methods."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["json"]:
            self.stdout.write(json.dumps([asdict(method) | {"available": True} for method in METHODS]))
            return
        for method in METHODS:
            self.stdout.write(f"{method.name:14}{method.kind:13}{method.description}")
