"""Runs a model over its inputs in batches that fit the GPU's memory."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import torch

from summaries.core.errors import ModelError

Input = TypeVar("Input")
Output = TypeVar("Output")


@dataclass
class Batcher:
    model_name: str
    size: int  # halved whenever memory runs out, and then kept

    def map(
        self, run: Callable[[Sequence[Input]], Sequence[Output]], inputs: Sequence[Input]
    ) -> list[Output]:
        outputs: list[Output] = []
        while batch := inputs[len(outputs) : len(outputs) + self.size]:
            try:
                outputs += run(batch)
            except torch.OutOfMemoryError:
                if len(batch) == 1:
                    raise ModelError(f"The GPU has too little free memory for {self.model_name}.") from None
                self.size = len(batch) // 2
        return outputs
