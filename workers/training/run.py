"""One training run, from validated datasets to weights with their manifest."""

import sys
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import mean
from typing import Any, NamedTuple

import torch

from summaries.core.weights import EXTRACT, WORD_VECTORS, Weights, embedder_label
from workers.engine.backends.interfaces import Backends
from workers.evaluation.metrics import ROUGE
from workers.evaluation.results import Result
from workers.training.data import Example, TrainingData
from workers.training.datasets import Dataset
from workers.training.folder import pack
from workers.training.loading import MOST_DOCUMENTS, load_data, split
from workers.training.report import compare
from workers.training.subjects import DEFAULT_MINUTES, trainer_of

# Shares of the time limit by which reading, and then fitting, must end. The final report has the rest.
_READ_BY, _FITTED_BY = 0.55, 0.9
_WITHOUT_EMBEDDINGS = ("lstm", WORD_VECTORS)


class Outcome(NamedTuple):
    weights: Weights
    data: TrainingData
    results: list[Result]


@dataclass(frozen=True)
class TrainingRun:
    subject: str
    name: str
    without: frozenset[str] = frozenset()
    settings: Mapping[str, Any] = field(default_factory=dict)
    device: str = "cpu"
    minutes: float = DEFAULT_MINUTES
    seed: int = 0

    def run(self, datasets: Sequence[Dataset], models: Backends) -> Outcome:
        started, seconds = time.monotonic(), 60 * self.minutes
        data = replace(
            self._data(datasets, models, started + _READ_BY * seconds),
            device=self.device,
            without=self.without,
            settings=self.settings,
            deadline=started + _FITTED_BY * seconds,
        )
        print(f"Training on {len(data.training):,} rows; {len(data.held_out):,} held out", file=sys.stderr)
        torch.manual_seed(self.seed)
        checkpoint = trainer_of(self.subject).train(data)
        used = Counter(example.origin for example in (*data.training, *data.held_out))
        embedders = Counter(example.task.models_used.get("embedder") for example in data.training)
        record: dict[str, Any] = {
            "embedder": next((embedder_label(name) for name, _ in embedders.most_common() if name), None),
            "data": [{"name": s.name, "sha256": s.sha256, "rows": used[s.name]} for s in datasets],
            "seed": self.seed,
            "without": sorted(self.without),
            "notes": data.notes,
        }
        results = compare(
            pack(self.subject, checkpoint, self.name, **record), data.held_out, started + seconds
        )
        record["results"] = _recorded(data, results) | {"seconds": round(time.monotonic() - started)}
        return Outcome(pack(self.subject, checkpoint, self.name, **record), data, results)

    def _data(self, datasets: Sequence[Dataset], models: Backends, deadline: float) -> TrainingData:
        usual = (lambda example: None) if self.subject in _WITHOUT_EMBEDDINGS else _embed_and_label
        prepare = getattr(trainer_of(self.subject), "prepare", usual)
        most_documents = None if self.subject == WORD_VECTORS else MOST_DOCUMENTS
        data = load_data(datasets, models, prepare, most_documents, deadline, self.seed)
        # The salience model sees only cosines, which mean much the same from either embedder.
        return data if self.subject == EXTRACT else _of_one_embedder(data)


def _embed_and_label(example: Example) -> object:
    return example.task.vectors, example.labels


def _of_one_embedder(data: TrainingData) -> TrainingData:
    examples = [*data.training, *data.held_out]
    [(commonest, count)] = Counter(
        example.task.models_used.get("embedder") for example in examples
    ).most_common(1)
    if count == len(examples):
        return data
    data.notes.append(
        f"Rows left out because their language needs another embedder than {commonest}: "
        f"{len(examples) - count:,}. Train a model for each language."
    )
    kept = [example for example in examples if example.task.models_used.get("embedder") == commonest]
    training, held_out = split(kept, data.seed)
    return replace(data, training=training, held_out=held_out)


def _recorded(data: TrainingData, results: Sequence[Result]) -> dict[str, Any]:
    stages = dict.fromkeys(epoch.stage for epoch in data.history)
    return {
        "training_rows": len(data.training),
        "held_out_rows": len(data.held_out),
        "held_out_losses": {
            stage: [round(float(e.held_out_loss), 4) for e in data.history if e.stage == stage]
            for stage in stages
        },
        "scored_rows": len(results[0].scores[0]) if results else 0,
        "scores": {
            result.name: {kind: round(mean(s), 1) for kind, s in zip(ROUGE, result.scores, strict=True)}
            for result in results
        },
    }
