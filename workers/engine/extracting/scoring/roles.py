"""How likely each sentence is to be a decision, an obligation, boilerplate and so on, from its vector."""

import json
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np

from summaries.core.weights import embedder_label
from workers.engine.extracting.scoring.scale import Features
from workers.engine.preparing.task import Task

WEIGHTS = Path(__file__).parent / "weights"
ROLES = ("key", "decision", "action", "obligation", "finding", "boilerplate", "superseded", "superseding")


@dataclass(frozen=True)
class RoleModel:
    """A logistic regression for each role. Its logits are centred, so 0 means that nothing is known."""

    fitted_on: str
    embedder: str
    weights: dict[str, list[float]]  # the last of each is its bias

    def features(self, task: Task) -> Features:
        vectors, features = task.vectors, {}
        is_known = embedder_label(task.embedder.name) == self.embedder  # another's coordinates mean nothing
        for role, (*weights, bias) in self.weights.items():
            logits = vectors @ weights + bias if is_known else np.zeros(len(vectors))
            features[f"role.{role}"] = logits
            # What kind of document this is: a contract is full of obligations, and news has none.
            features[f"kind.{role}"] = np.full(len(logits), logits.mean())
        return features

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self)) + "\n", encoding="utf-8")

    @classmethod
    @cache
    def shipped(cls) -> Self:
        return cls(**json.loads((WEIGHTS / "roles.json").read_bytes()))
