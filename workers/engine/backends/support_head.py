"""A linear layer on a cross-encoder's top layers, fitted to tell a writer's errors. See `fit_check`.

It scores each token of the claim, and the claim gets their mean. So it also shows which words are in doubt.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from safetensors import safe_open

from workers.engine.common.arrays import Floats

SHIPPED = Path(__file__).with_name("support_head.json")
LAYERS = (-5, -3, -1)


@dataclass(frozen=True)
class SupportHead:
    weights: Floats
    intercept: float

    @classmethod
    def shipped_for(cls, model_fingerprint: list[float]) -> Self | None:
        fitted = json.loads(SHIPPED.read_bytes())
        is_same = fitted["fingerprint"] == model_fingerprint != []
        return cls(np.array(fitted["weights"], np.float32), fitted["intercept"]) if is_same else None

    def score(self, states: Floats) -> Floats:
        """Log odds for each row."""
        return states @ self.weights + self.intercept


def fingerprint(folder: Path) -> list[float]:
    """The classifier's bias tells a model from others, under whatever name it was copied."""
    files = (safe_open(path, "pt") for path in sorted(folder.glob("*.safetensors")))
    biases = (file.get_tensor("classifier.bias") for file in files if "classifier.bias" in file.keys())  # noqa: SIM118
    return [round(value, 6) for bias in biases for value in bias.tolist()]


def weakest_span(scores: Floats, spans: Sequence[Sequence[int]]) -> tuple[int, int]:
    """The run of tokens that lies furthest below the mean, in all."""
    totals = np.cumsum([0, *(scores.mean() - scores)])
    end = max(int((totals - np.minimum.accumulate(totals)).argmax()), 1)
    return spans[int(totals[:end].argmin())][0], spans[end - 1][1]
