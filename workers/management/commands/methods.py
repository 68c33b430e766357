import json
from argparse import ArgumentParser
from typing import Any

from summaries.core.catalog import METHODS
from summaries.core.errors import ModelError
from summaries.core.trained import describe
from workers.management import site_models
from workers.management.base import EngineCommand


class Command(EngineCommand):
    help = "List the summarization methods."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            models = site_models.listed()
        except ModelError as error:
            self.stderr.write(str(error), style_func=str)
            models = []
        entries = [describe(method, models) for method in METHODS]
        if options["json"]:
            self.stdout.write(json.dumps(entries))
            return
        for entry in entries:
            lack = "" if entry["available"] else f" Unavailable until you run: {entry['train_command']}"
            self.stdout.write(f"{entry['name']:14}{entry['kind']:13}{entry['description']}{lack}")
