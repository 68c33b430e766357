"""A cross-encoder that reads a question and a passage together."""

from collections.abc import Sequence
from pathlib import Path

import torch
from sentence_transformers import CrossEncoder
from transformers.utils.logging import disable_progress_bar

from summaries.core.errors import ModelError
from workers.engine.backends.batching import Batcher
from workers.engine.backends.devices import encoder_precision


class CrossEncoderReranker:
    def __init__(self, name: str, folder: Path, device: str) -> None:
        self.name = name
        disable_progress_bar()
        self._model = CrossEncoder(str(folder), device=device, local_files_only=True, max_length=256)
        if self._model.num_labels != 1:
            raise ModelError(f"The model {name} cannot rank passages: it gives more than one score for each.")
        self._model.to(encoder_precision(device))
        self._at_once = 8 if device == "cpu" else 128
        self.batcher = Batcher[tuple[str, str], float](name, self._predict, 128)

    def score(self, question: str, passages: Sequence[str]) -> list[float]:
        return self.batcher.map([(question, passage) for passage in passages])

    def _predict(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        scores = self._model.predict(
            list(pairs), batch_size=self._at_once, activation_fn=torch.nn.Identity(), show_progress_bar=False
        )
        return scores.tolist()
