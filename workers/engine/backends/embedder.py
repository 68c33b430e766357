from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sentence_transformers import SentenceTransformer

from workers.engine.arrays import Floats
from workers.engine.backends.batching import Batcher
from workers.engine.backends.devices import encoder_precision


class SentenceEmbedder:
    def __init__(self, name: str, folder: Path, device: str) -> None:
        self.name = name
        self._model = SentenceTransformer(str(folder), device=device, local_files_only=True)
        self._model.to(encoder_precision(device))
        self._on_cpu = device == "cpu"
        self.batcher = Batcher(name, 256)

    def embed(self, texts: Sequence[str]) -> Floats:
        # Padding wastes CPU time, so a CPU gets small batches, which the library sorts by length.
        vectors = self._encode(texts, 8) if self._on_cpu else self.batcher.map(self._encode_at_once, texts)
        return np.asarray(vectors, dtype=np.float32)

    def _encode_at_once(self, texts: Sequence[str]) -> list[Floats]:
        return self._encode(texts, len(texts))

    def _encode(self, texts: Sequence[str], batch_size: int) -> list[Floats]:
        return list(
            self._model.encode(
                list(texts), batch_size=batch_size, normalize_embeddings=True, show_progress_bar=False
            )
        )
