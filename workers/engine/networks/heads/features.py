"""The features of each sentence, on the scale that a model was trained with."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from workers.engine.backends.checkpoints import Checkpoint
from workers.engine.scoring import sentence_features
from workers.engine.scoring.grams import GramTable
from workers.engine.scoring.mlp import Features
from workers.engine.scoring.salience import first_pseudo_title
from workers.engine.task import Task

_FARTHEST = 4  # in spreads: a rare flag would otherwise outweigh all the rest


def features_of(task: Task) -> Features:
    corpus, table, title = task.corpus, GramTable(task.corpus), first_pseudo_title(task.corpus)
    [title_vector] = task.embedder.embed([title])
    return {
        **sentence_features.standing(corpus, table, task.vectors),
        **sentence_features.fit_to_title(corpus, table, task.vectors, title, title_vector),
    }


@dataclass(frozen=True)
class Scale:
    names: list[str]
    mean: list[float]
    spread: list[float]
    low: list[float]
    high: list[float]

    @classmethod
    def fitted_to(cls, examples: Sequence[Features]) -> Self:
        names = sorted(examples[0])
        columns = np.array([np.concatenate([features[name] for features in examples]) for name in names])
        spread = np.where(columns.std(axis=1) > 0.01, columns.std(axis=1), 1)
        statistics = (columns.mean(axis=1), spread, columns.min(axis=1), columns.max(axis=1))
        return cls(names, *(values.round(5).tolist() for values in statistics))

    @classmethod
    def of(cls, checkpoint: Checkpoint) -> Self:
        return cls(**checkpoint.tables["features"])

    @property
    def tables(self) -> dict[str, object]:
        return {"features": asdict(self)}

    def __call__(self, features: Features) -> NDArray[np.float32]:
        # Held to the range seen in training, so that a book or a tweet is not extrapolated to.
        columns = np.column_stack([features[name] for name in self.names]).clip(self.low, self.high)
        return ((columns - self.mean) / self.spread).clip(-_FARTHEST, _FARTHEST).astype(np.float32)
