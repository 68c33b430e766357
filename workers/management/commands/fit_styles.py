"""`fit_styles`: fit the model that suggests a style."""

import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from workers.management.base import EngineCommand
from workers.training.suggestion import fit_suggestions


class Command(EngineCommand):
    help = "Fit the model that suggests a style, and print it with its cross-validated accuracy."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "sets", nargs="+", type=Path, metavar="SET.jsonl", help="lines of documents and kind"
        )

    def handle(self, *args: Any, **given: Any) -> None:
        self.stdout.write(json.dumps(fit_suggestions(given["sets"])))
