"""`fit_scorers`: fit the salience model's networks, in place of the shipped ones."""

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
from workers.engine.training.augment import augment
from workers.engine.training.datasets import read_dataset
from workers.engine.training.loading import load_data
from workers.management.base import EngineCommand


class Command(EngineCommand):
    help = "Fit the salience model on pairs of documents and summaries."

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
        from workers.engine.training.salience.fitter import SalienceFitter

        if not all(number.isdecimal() and int(number) > 1 for _, *rest in options["set"] for number in rest):
            raise CommandError("WORDS, ROWS and REWRITTEN must be whole numbers above 1.")
        datasets = [
            replace(read_dataset(Path(path), int(rows)), words=int(words))
            for path, words, rows, _ in options["set"]
        ]
        config = ModelConfig.from_environment()
        options["out"].mkdir(parents=True, exist_ok=True)
        models = CachedModels(Models(config), config.cache_path / "fit.sqlite3")
        data = load_data(datasets, models, partial(augment, rng=random.Random(0)))
        fitter = SalienceFitter(data)
        fitter.fit_from_source()
        fitter.fit_from_rewrites(
            {Path(path).name: int(rewritten) for path, _, _, rewritten in options["set"]}
        )
        # Save only after all four are fitted, since they must match.
        for name, network in fitter.networks.items():
            network.save(options["out"] / f"{name}.json")
            loss = min(epoch.held_out_loss for epoch in data.history if epoch.stage == name)
            self.stdout.write(f"{name}: held-out loss {loss:.3f}")
        for note in data.notes:
            self.stdout.write(note)
