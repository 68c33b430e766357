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
from workers.engine.extracting.scoring.roles import WEIGHTS
from workers.management.base import EngineCommand
from workers.training.augment import augment
from workers.training.datasets import read_dataset, read_labelled
from workers.training.loading import load_data

_LABELLED_WORDS = 120  # the length for which key sentences are chosen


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
        parser.add_argument(
            "--labelled",
            nargs=2,
            type=Path,
            metavar=("SET.jsonl", "LABELS.jsonl"),
            help="a set whose sentences are labelled, on which the role model is fitted too",
        )
        parser.add_argument("--out", type=Path, default=WEIGHTS, help="the folder for the networks")

    def handle(self, *args: Any, **options: Any) -> None:
        from workers.training.salience.fitter import SalienceFitter
        from workers.training.salience.roles import fit_roles

        if not all(number.isdecimal() for _, *rest in options["set"] for number in rest) or any(
            min(int(words), int(rows)) < 2 or int(rewritten) == 1
            for _, words, rows, rewritten in options["set"]
        ):
            raise CommandError("WORDS, ROWS and REWRITTEN must be whole numbers above 1. REWRITTEN may be 0.")
        datasets = [
            replace(read_dataset(Path(path), int(rows)), words=int(words))
            for path, words, rows, _ in options["set"]
        ]
        if options["labelled"]:
            datasets.append(read_labelled(options["labelled"][0], options["labelled"][1], _LABELLED_WORDS))
        config = ModelConfig.from_environment()
        options["out"].mkdir(parents=True, exist_ok=True)
        models = CachedModels(Models(config), config.cache_path / "fit.sqlite3")
        data = load_data(datasets, models, partial(augment, rng=random.Random(0)))
        labelled = [example for example in data.training if example.roles]
        fitter = SalienceFitter(data, roles=(roles := fit_roles(labelled) if labelled else None))
        fitter.fit_from_source()
        if counts := {Path(path).name: int(count) for path, _, _, count in options["set"] if int(count)}:
            fitter.fit_from_rewrites(counts)
        # Save only after all are fitted, since they must match.
        if roles:
            roles.save(options["out"] / "roles.json")
        for name, network in fitter.networks.items():
            network.save(options["out"] / f"{name}.json")
            loss = min(epoch.held_out_loss for epoch in data.history if epoch.stage == name)
            self.stdout.write(f"{name}: held-out loss {loss:.3f}")
        for note in data.notes:
            self.stdout.write(note)
