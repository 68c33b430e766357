"""`fit_scorers`: fit the networks behind `extract` and the loop, in place of the shipped ones."""

import random
from argparse import ArgumentParser
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from workers.engine.backends.cache import CachedModels
from workers.engine.backends.config import ModelConfig
from workers.engine.backends.models import Models
from workers.engine.scoring.salience import WEIGHTS
from workers.engine.training.augment import roughen
from workers.engine.training.datasets import read_source
from workers.engine.training.loading import read_lesson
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
        from workers.engine.training.salience.fitter import ScorerFitter

        if not all(number.isdecimal() and int(number) > 1 for _, *rest in options["set"] for number in rest):
            raise CommandError("WORDS, ROWS and REWRITTEN must be whole numbers above 1.")
        sources = [
            replace(read_source(Path(path), int(rows)), words=int(words))
            for path, words, rows, _ in options["set"]
        ]
        config = ModelConfig.from_environment()
        options["out"].mkdir(parents=True, exist_ok=True)
        models = CachedModels(Models(config), config.cache_path / "fit.sqlite3")
        lesson = read_lesson(sources, models, partial(roughen, chance=random.Random(0)))
        fitter = ScorerFitter(lesson)
        fitter.fit_from_source()
        fitter.fit_from_rewrites(
            {Path(path).name: int(rewritten) for path, _, _, rewritten in options["set"]}
        )
        # Only now, since the four must match.
        for name, network in fitter.networks.items():
            network.save(options["out"] / f"{name}.json")
            loss = min(epoch.held_out_loss for epoch in lesson.history if epoch.stage == name)
            self.stdout.write(f"{name}: held-out loss {loss:.3f}")
        for note in lesson.notes:
            self.stdout.write(note)
