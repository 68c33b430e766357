"""A small fitted network, stored as JSON: one hidden layer beside a linear path."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np

from workers.engine.common.arrays import Floats
from workers.engine.extracting.scoring.scale import Features, Scale

PARAMETERS = ("hidden", "hidden_bias", "output", "linear", "bias")
_STATISTICS = ("mean", "spread", "low", "high")


@dataclass(frozen=True)
class MLP:
    fitted_on: str
    scale: Scale
    hidden: Floats
    hidden_bias: Floats
    output: Floats
    linear: Floats
    bias: Floats

    def __call__(self, features: Features, muted: Collection[str] = ()) -> Floats:
        inputs = self.scale(features)
        inputs[:, [name.partition(".")[0] in muted for name in self.scale.names]] = 0
        return (
            np.tanh(inputs @ self.hidden + self.hidden_bias) @ self.output + inputs @ self.linear + self.bias
        )

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        scale = Scale(data["features"], *(data[name] for name in _STATISTICS))
        return cls(data["fitted_on"], scale, *(np.array(data[name]) for name in PARAMETERS))

    def to_dict(self) -> dict[str, Any]:
        arrays = {name: getattr(self.scale, name) for name in _STATISTICS}
        arrays |= {name: getattr(self, name) for name in PARAMETERS}
        rounded = {name: np.array(array, dtype=float).round(4).tolist() for name, array in arrays.items()}
        return {"fitted_on": self.fitted_on, "features": self.scale.names, **rounded}

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls.from_dict(json.loads(path.read_text(encoding="utf-8")))

    def save(self, path: Path) -> None:
        lines = [f"{json.dumps(name)}: {json.dumps(value)}" for name, value in self.to_dict().items()]
        path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
