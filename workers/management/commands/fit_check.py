"""`fit_check`: fit and measure the support model."""

import json
from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from workers.engine.backends.config import ModelConfig
from workers.engine.backends.models import Models
from workers.management.base import EngineCommand
from workers.training.support import fit_support_model, measure, read_claims


class Command(EngineCommand):
    help = "Fit the check's support model on labelled claims, and print it with its cross-validated figures."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "sets",
            nargs="+",
            type=Path,
            metavar="SET.jsonl",
            help="lines of document, claim, supported, group",
        )
        parser.add_argument("--out", type=Path, metavar="FILE", help="also save the result here")

    def handle(self, *args: Any, **given: Any) -> None:
        config = ModelConfig.from_environment()
        examples = read_claims(given["sets"], Models(config))
        result = {
            "fitted_on": [path.name for path in given["sets"]],
            "checker": config.checker,
            "scorer": asdict(fit_support_model(examples)),
            "cross_validated": measure(examples),
        }
        text = json.dumps(result, indent=2) + "\n"
        self.stdout.write(text)
        if given["out"]:
            try:
                given["out"].write_text(text, encoding="utf-8")
            except OSError as error:
                raise CommandError(f"{given['out']} cannot be written: {error.strerror}.") from error
