"""One run of training, from checked files to a model that describes itself."""

import sys
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import mean
from typing import Any, NamedTuple

import torch

from summaries.core.weights import SCORER, WORD_VECTORS, Weights, embedder_label
from workers.engine.backends.interfaces import Backends
from workers.engine.evaluation.metrics import ROUGE
from workers.engine.evaluation.results import Result
from workers.engine.training.data import Case, Lesson
from workers.engine.training.datasets import Source
from workers.engine.training.folder import pack
from workers.engine.training.loading import MOST_DOCUMENTS, read_lesson, split
from workers.engine.training.report import compare
from workers.engine.training.subjects import DEFAULT_MINUTES, trainer_of

# Shares of the time by which reading, and then fitting, must end. The closing table has the rest.
_READ_BY, _FITTED_BY = 0.55, 0.9
_WITHOUT_EMBEDDINGS = ("lstm", WORD_VECTORS)


class Outcome(NamedTuple):
    weights: Weights
    lesson: Lesson
    results: list[Result]


@dataclass(frozen=True)
class Course:
    subject: str
    name: str
    without: frozenset[str] = frozenset()
    settings: Mapping[str, Any] = field(default_factory=dict)
    device: str = "cpu"
    minutes: float = DEFAULT_MINUTES
    seed: int = 0

    def run(self, sources: Sequence[Source], models: Backends) -> Outcome:
        started, seconds = time.monotonic(), 60 * self.minutes
        lesson = replace(
            self._lesson(sources, models, started + _READ_BY * seconds),
            device=self.device,
            without=self.without,
            settings=self.settings,
            deadline=started + _FITTED_BY * seconds,
        )
        print(
            f"Training on {len(lesson.training):,} rows; {len(lesson.held_out):,} held out", file=sys.stderr
        )
        torch.manual_seed(self.seed)
        learned = trainer_of(self.subject).train(lesson)
        used = Counter(case.origin for case in (*lesson.training, *lesson.held_out))
        embedders = Counter(case.task.models_used.get("embedder") for case in lesson.training)
        record: dict[str, Any] = {
            "embedder": next((embedder_label(name) for name, _ in embedders.most_common() if name), None),
            "data": [{"name": s.name, "sha256": s.sha256, "rows": used[s.name]} for s in sources],
            "seed": self.seed,
            "without": sorted(self.without),
            "notes": lesson.notes,
        }
        results = compare(
            pack(self.subject, learned, self.name, **record), lesson.held_out, started + seconds
        )
        record["results"] = _recorded(lesson, results) | {"seconds": round(time.monotonic() - started)}
        return Outcome(pack(self.subject, learned, self.name, **record), lesson, results)

    def _lesson(self, sources: Sequence[Source], models: Backends, deadline: float) -> Lesson:
        usual = (lambda case: None) if self.subject in _WITHOUT_EMBEDDINGS else _embed_and_label
        prepare = getattr(trainer_of(self.subject), "prepare", usual)
        most_documents = None if self.subject == WORD_VECTORS else MOST_DOCUMENTS
        lesson = read_lesson(sources, models, prepare, most_documents, deadline, self.seed)
        # The scorer sees only cosines, which mean much the same from either embedder.
        return lesson if self.subject == SCORER else _of_one_embedder(lesson)


def _embed_and_label(case: Case) -> object:
    return case.task.vectors, case.labels


def _of_one_embedder(lesson: Lesson) -> Lesson:
    cases = [*lesson.training, *lesson.held_out]
    [(commonest, count)] = Counter(case.task.models_used.get("embedder") for case in cases).most_common(1)
    if count == len(cases):
        return lesson
    lesson.notes.append(
        f"Rows left out because their language needs another embedder than {commonest}: "
        f"{len(cases) - count:,}. Train a model for each language."
    )
    kept = [case for case in cases if case.task.models_used.get("embedder") == commonest]
    training, held_out = split(kept, lesson.seed)
    return replace(lesson, training=training, held_out=held_out)


def _recorded(lesson: Lesson, results: Sequence[Result]) -> dict[str, Any]:
    stages = dict.fromkeys(epoch.stage for epoch in lesson.history)
    return {
        "training_rows": len(lesson.training),
        "held_out_rows": len(lesson.held_out),
        "held_out_losses": {
            stage: [round(float(e.held_out_loss), 4) for e in lesson.history if e.stage == stage]
            for stage in stages
        },
        "scored_rows": len(results[0].scores[0]) if results else 0,
        "scores": {
            result.name: {kind: round(mean(s), 1) for kind, s in zip(ROUGE, result.scores, strict=True)}
            for result in results
        },
    }
