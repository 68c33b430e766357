"""A small fitted network, stored as JSON: one hidden layer beside a linear path."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Self

import numpy as np

from workers.engine.arrays import Floats

# Names are "group.feature". An ablation mutes a group.
Features = Mapping[str, Floats]


@dataclass(frozen=True)
class MLP:
    fitted_on: str
    features: list[str]
    mean: Floats
    spread: Floats
    low: Floats
    high: Floats
    hidden: Floats
    hidden_bias: Floats
    output: Floats
    linear: Floats
    bias: Floats

    def __call__(self, features: Features, muted: Collection[str] = ()) -> Floats:
        inputs = self.inputs(features)
        inputs[:, [name.partition(".")[0] in muted for name in self.features]] = 0
        return (
            np.tanh(inputs @ self.hidden + self.hidden_bias) @ self.output + inputs @ self.linear + self.bias
        )

    def inputs(self, features: Features) -> Floats:
        columns = np.column_stack([features[name] for name in self.features])
        # Held to the range seen in fitting, so that a book or a tweet is not extrapolated to.
        return (np.clip(columns, self.low, self.high) - self.mean) / self.spread

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        arrays = {name: np.array(v) for name, v in data.items() if name not in ("fitted_on", "features")}
        return cls(data["fitted_on"], data["features"], **arrays)

    def to_dict(self) -> dict[str, Any]:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return {
            name: value.astype(float).round(4).tolist() if isinstance(value, np.ndarray) else value
            for name, value in values.items()
        }

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls.from_dict(json.loads(path.read_text(encoding="utf-8")))

    def save(self, path: Path) -> None:
        lines = [f"{json.dumps(name)}: {json.dumps(value)}" for name, value in self.to_dict().items()]
        path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
