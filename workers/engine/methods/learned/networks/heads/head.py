"""A small network over frozen sentence vectors and features, which gives each sentence a score."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import torch
from torch import Tensor, nn

from summaries.core.weights import embedder_label
from workers.engine.extracting.scoring.scale import Features, Scale
from workers.engine.methods.learned.networks.heads.features import standardized
from workers.engine.preparing.task import Task


@dataclass(frozen=True)
class Inputs:
    features: Tensor
    vectors: Tensor | None  # None if they come from another embedder than in training
    extra: dict[str, Tensor] = field(default_factory=dict)  # inputs specific to one kind of head

    def to(self, device: str) -> "Inputs":
        vectors = None if self.vectors is None else self.vectors.to(device)
        return Inputs(self.features.to(device), vectors, {k: v.to(device) for k, v in self.extra.items()})


class Head(nn.Module, ABC):
    def __init__(self, settings: Mapping[str, Any], tables: Mapping[str, Any]) -> None:
        super().__init__()
        self.settings, self.scale = settings, Scale(**tables["features"])
        self.without = frozenset(settings["without"])
        self.from_features = nn.Linear(len(self.scale.names), settings["width"])
        self.from_vectors = nn.Linear(settings["vector_size"], settings["width"], bias=False)
        self.dropout = nn.Dropout(settings["dropout"])

    def read(self, task: Task, features: Features) -> Inputs:
        """The head's inputs. Another embedder's vectors are dropped, but cosine features still apply."""
        is_known = all(self.settings[key] == value for key, value in vector_space(task).items())
        vectors = torch.tensor(task.vectors, dtype=torch.float32) if is_known else None
        return Inputs(torch.from_numpy(standardized(features, self.scale)), vectors, self.read_extra(task))

    def sentences(self, inputs: Inputs) -> Tensor:
        states = self.from_features(inputs.features)
        if inputs.vectors is not None:
            states = states + self.from_vectors(self.dropout(inputs.vectors))
        return self.dropout(states.tanh())

    @abstractmethod
    def read_extra(self, task: Task) -> dict[str, Tensor]: ...

    @abstractmethod
    def forward(self, inputs: Inputs) -> tuple[Tensor, Tensor]:
        """A logit for each sentence, and any loss of the head's own, to be learned jointly."""


def vector_space(task: Task) -> dict[str, Any]:
    return {"vectors_from": embedder_label(task.embedder.name), "vector_size": task.vectors.shape[1]}


def in_blocks(rows: Tensor, size: int) -> Tensor:
    """Split rows into a zero-padded batch of blocks, so that the cost is linear in the text's length."""
    size = min(size, len(rows))
    return nn.functional.pad(rows, (0, 0, 0, -len(rows) % size)).unflatten(0, (-1, size))
