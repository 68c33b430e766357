"""`verify`: the check, on a batch of claims and documents, with no server."""

import json
from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from tqdm import tqdm

from summaries.core.errors import InputError
from workers.engine.backends.config import ModelConfig
from workers.engine.backends.models import Models
from workers.engine.checking.documents import claims_of, worst_of
from workers.engine.checking.support import check_claims
from workers.engine.readers.jsonl import Record, read_records
from workers.management.base import EngineCommand


class Command(EngineCommand):
    help = "Check each claim of a batch against its document."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--batch", type=Path, required=True, metavar="IN.jsonl", help="lines of id, document and claim"
        )

    def handle(self, *args: Any, **given: Any) -> None:
        models = Models(ModelConfig.from_environment())
        for row in tqdm(list(read_records(given["batch"])), unit="row", disable=None):
            try:
                result = _verify(row, models)
            except InputError as error:
                result = {"error": str(error)}
            self.stdout.write(json.dumps({"id": row.id} | result))
            self.stdout.flush()


def _verify(row: Record, models: Models) -> dict[str, Any]:
    claims = claims_of(row)
    verdicts = check_claims(claims, models)
    worst = worst_of(verdicts)
    return {
        "score": worst.score,
        "supported": worst.passed,
        "reasons": worst.reasons,
        "sentences": [
            asdict(claim) | asdict(verdict) for claim, verdict in zip(claims, verdicts, strict=True)
        ],
    }
