"""Standardizes named features, as they were in training."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from workers.engine.common.arrays import Floats

# Names are "group.feature". An ablation mutes a group.
Features = Mapping[str, Floats]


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

    def __call__(self, features: Features) -> Floats:
        # Clip to the range seen in training, so that the model does not extrapolate on a book or a tweet.
        columns = np.column_stack([features[name] for name in self.names]).clip(self.low, self.high)
        return (columns - self.mean) / self.spread
