"""`fit_scorers`: fit the networks behind `extract` and the loop, in place of the shipped ones."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from workers.engine.backends.cache import CachedModels
from workers.engine.backends.config import ModelConfig
from workers.engine.backends.models import Models
from workers.engine.scoring.scorer import WEIGHTS
from workers.management.base import EngineCommand


class Command(EngineCommand):
    help = "Fit the sentence and word scorers on pairs of documents and summaries."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--set",
            nargs=4,
            action="append",
            required=True,
            metavar=("PAIRS.jsonl", "WORDS", "ROWS", "REWRITTEN"),
            help="a set, its budget, how many rows to use, and how many of those to rewrite; may be repeated",
        )
        parser.add_argument("--out", type=Path, default=WEIGHTS, help="the folder for the networks")

    def handle(self, *args: Any, **options: Any) -> None:
        from workers.engine.training.scorers import PairSet, ScorerFitter

        if not all(number.isdecimal() and int(number) > 1 for _, *rest in options["set"] for number in rest):
            raise CommandError("WORDS, ROWS and REWRITTEN must be whole numbers above 1.")
        sets = [PairSet(Path(path), *map(int, numbers)) for path, *numbers in options["set"]]
        config = ModelConfig.from_environment()
        options["out"].mkdir(parents=True, exist_ok=True)
        fitter = ScorerFitter(
            sets, CachedModels(Models(config), config.cache_path / "fit.sqlite3"), options["out"]
        )
        for stage in (fitter.fit_from_source, fitter.fit_from_rewrites):
            for name, loss in stage():
                self.stdout.write(f"{name}: held-out loss {loss:.3f}")
