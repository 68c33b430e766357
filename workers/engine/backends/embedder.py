"""Any sentence-transformers model, on a GPU or a CPU."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sentence_transformers import SentenceTransformer
from transformers.utils.logging import disable_progress_bar

from workers.engine.backends.batching import Batcher
from workers.engine.backends.devices import encoder_precision
from workers.engine.common.arrays import Floats


class SentenceEmbedder:
    def __init__(self, name: str, folder: Path, device: str) -> None:
        self.name = name
        disable_progress_bar()
        self._model = SentenceTransformer(str(folder), device=device, local_files_only=True)
        self._model.to(encoder_precision(device))
        self._on_cpu = device == "cpu"
        self.batcher = Batcher[str, Floats](name, self._encode, 256)

    def embed(self, texts: Sequence[str]) -> Floats:
        return np.asarray(self.batcher.map(texts), dtype=np.float32)

    def _encode(self, texts: Sequence[str]) -> list[Floats]:
        # Padding wastes CPU time, so a CPU gets small batches, which the library sorts by length.
        size = 8 if self._on_cpu else len(texts)
        return list(
            self._model.encode(
                list(texts), batch_size=size, normalize_embeddings=True, show_progress_bar=False
            )
        )
