"""Examples and training data, the input of every trainer's `train(data) -> Checkpoint`."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from workers.engine.preparing.task import Task
from workers.training.oracle import oracle_labels


@dataclass
class Example:
    task: Task  # its budget is the mean length of its file's references
    references: Sequence[str]  # none for plain documents
    origin: str = ""  # its file
    group: str = ""  # examples of one group are held out together
    roles: Mapping[str, Sequence[str]] = field(default_factory=dict)  # the sentences that have each

    @cached_property
    def labels(self) -> NDArray[np.bool_]:
        """For each sentence: whether greedy ROUGE picks it."""
        return oracle_labels(self.task.corpus, self.references)


class Epoch(NamedTuple):
    stage: str
    training_loss: float
    held_out_loss: float


@dataclass
class TrainingData:
    training: Sequence[Example]
    held_out: Sequence[Example]
    seed: int = 0
    device: str = "cpu"
    without: frozenset[str] = frozenset()  # parts left out, to measure what they add
    settings: Mapping[str, Any] = field(default_factory=dict)  # those that override the trainer's DEFAULTS
    deadline: float = math.inf  # by time.monotonic(); the best epoch so far is then kept
    history: list[Epoch] = field(default_factory=list)  # for the plot
    notes: list[str] = field(default_factory=list)  # what was cut short or left out, for the user
