"""`evaluate`: methods against reference summaries, at one budget."""

import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from filelock import FileLock, Timeout

from summaries.core.catalog import DEFAULT_METHOD
from summaries.core.request import Options
from workers.engine.backends.cache import CachedModels
from workers.engine.backends.checkpoints import read_folder
from workers.engine.backends.config import ModelConfig
from workers.engine.backends.models import Models
from workers.evaluation.report import plot, table
from workers.evaluation.results import Result, score_outputs, score_texts
from workers.evaluation.runner import EvaluationRun
from workers.evaluation.samples import Sample, mean_reference_words, read_baseline, read_samples
from workers.evaluation.variants import USERS_OF_PART, method_for, variants_of
from workers.management.base import EngineCommand


class Command(EngineCommand):
    help = "Score methods against reference summaries."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("set", type=Path, metavar="SET.jsonl", help="lines of id, documents, references and title")
        add("--method", nargs="+", action="extend", help="see `methods`; the first is compared with")
        add("--words", type=int, help="by default, the mean length of the references")
        add("--rows", type=int, help="use only the first N rows")
        add("--baseline", type=Path, metavar="OUT.jsonl", help="lines of id and text to compare with")
        add("--without", nargs="+", action="extend", metavar="PART", help=", ".join(USERS_OF_PART))
        add("--model", type=Path, action="append", metavar="DIR", help="a folder from `train`; repeatable")
        add("--rewrite", action="store_true", help="add the abstractive form of each method that has one")
        add("--out", type=Path, metavar="DIR", help="for outputs and the plot; by default SET-evaluation")
        add("--cache", type=Path, metavar="FILE", help="keep model outputs; time and memory are not measured")

    def handle(self, *args: Any, **given: Any) -> None:
        folder = given["out"] or Path(f"{given['set'].stem}-evaluation")
        try:
            self._evaluate(folder, given)
        except Timeout as error:
            raise CommandError(f"Another evaluation is writing to {folder}. Choose another --out.") from error
        except sqlite3.DatabaseError as error:
            raise CommandError(f"{given['cache']} cannot be used as a cache: {error}.") from error
        except OSError as error:
            if error.filename is None:
                raise
            raise CommandError(f"{error.filename} cannot be written: {error.strerror}.") from error

    def _evaluate(self, folder: Path, given: dict[str, Any]) -> None:
        trained = [read_folder(path) for path in given["model"] or []]
        methods = given["method"] or [method_for(weights) for weights in trained] or [DEFAULT_METHOD]
        variants = variants_of(methods, given["without"] or [], trained, given["rewrite"])
        samples = read_samples(given["set"])
        # From the whole set, so that a trial on a few rows can be resumed with more.
        usual_words = mean_reference_words(sample.references for sample in samples)
        options = Options(words=usual_words if given["words"] is None else given["words"])
        samples, results = _chosen_rows(samples, given["baseline"], given["rows"])
        config = ModelConfig.from_environment()
        cached = CachedModels(Models(config), given["cache"]) if given["cache"] else None
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / ".lock", timeout=0):
            for variant in variants:
                outputs = EvaluationRun(variant, options, config, folder).outputs(samples, cached)
                results += score_outputs(variant.name, samples, outputs)
        title = f"{given['set'].name}: {len(samples):,} rows at {options.words:,} words"
        self.stdout.write(f"{title}\n\n{table(results)}\n\n")
        if len(results) > 1:
            self.stdout.write(
                f"In brackets: the paired difference from {results[0].name}, and its 95% interval."
            )
        if cached:
            self.stdout.write("Seconds and memory were not measured, because model outputs were cached.")
        plot(results, title, folder / "plot.png")
        self.stderr.write(f"The outputs and plot.png are in {folder}", style_func=str)


def _chosen_rows(
    samples: list[Sample], baseline: Path | None, rows: int | None
) -> tuple[list[Sample], list[Result]]:
    """The rows to run, and the baseline's result on them if there is one."""
    if rows is not None and rows < 1:
        raise CommandError("--rows must be 1 or more.")
    if baseline is None:
        return samples[:rows], []
    texts = read_baseline(baseline)
    covered = [sample for sample in samples if sample.id in texts][:rows]
    if not covered:
        raise CommandError(f"{baseline} has none of the set's ids.")
    return covered, [score_texts("baseline", covered, [texts[sample.id] for sample in covered])]
