"""`fit_check`: fit and measure the support head."""

import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from workers.engine.backends.config import ModelConfig
from workers.engine.backends.entailment import CrossEncoderEntailment
from workers.engine.backends.models import Models
from workers.management.base import EngineCommand
from workers.training.support import fit_support_head, measure, read_claims


class Command(EngineCommand):
    help = "Fit the check's support head on labelled claims, and print its cross-validated figures."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "sets",
            nargs="+",
            type=Path,
            metavar="SET.jsonl",
            help="lines of document, claim, supported, group",
        )
        parser.add_argument("--out", type=Path, metavar="FILE", help="save the head here")

    def handle(self, *args: Any, **given: Any) -> None:
        models = Models(ModelConfig.from_environment())
        if not isinstance(checker := models.entailment, CrossEncoderEntailment):
            raise CommandError("A support head needs SUMMARIZER_CHECKER to name one cross-encoder.")
        examples = read_claims(given["sets"], models, checker)
        head = fit_support_head(examples)
        result: dict[str, Any] = {
            "fitted_on": [path.name for path in given["sets"]],
            "checker": checker.name,
            "cross_validated": measure(examples),
        }
        self.stdout.write(json.dumps(result, indent=2))
        weights = head.weights.astype(float).round(6).tolist()
        result |= {"fingerprint": checker.fingerprint, "intercept": head.intercept, "weights": weights}
        if given["out"]:
            try:
                given["out"].write_text(json.dumps(result) + "\n", encoding="utf-8")
            except OSError as error:
                raise CommandError(f"{given['out']} cannot be written: {error.strerror}.") from error
