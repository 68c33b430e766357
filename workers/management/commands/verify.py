"""`verify`: the check, on a batch of claims and documents, with no server."""

from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from workers.engine.backends.config import ModelConfig
from workers.engine.backends.models import Models
from workers.engine.checking.support import check_claims
from workers.evaluation.claims import claims_of, worst_of
from workers.management.base import EngineCommand, answer_batch
from workers.readers.jsonl import Record


class Command(EngineCommand):
    help = "Check each claim of a batch against its document."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--batch", type=Path, required=True, metavar="IN.jsonl", help="lines of id, document and claim"
        )

    def handle(self, *args: Any, **given: Any) -> None:
        models = Models(ModelConfig.from_environment())
        answer_batch(given["batch"], lambda row: _verify(row, models), self.stdout)


def _verify(row: Record, models: Models) -> dict[str, Any]:
    claims = claims_of(row, models)
    verdicts = check_claims(claims, models)
    worst = worst_of(verdicts)
    return {
        "score": worst.score,
        "supported": worst.passed,
        "reasons": worst.reasons,
        "sentences": [
            {"text": claim.text, "evidence": claim.evidence, "context": claim.context} | asdict(verdict)
            for claim, verdict in zip(claims, verdicts, strict=True)
        ],
    }
