from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sentence_transformers import SentenceTransformer

from workers.engine.backends.devices import encoder_precision
from workers.engine.backends.interfaces import Floats


class SentenceEmbedder:
    def __init__(self, name: str, folder: Path, device: str) -> None:
        self.name = name
        self._model = SentenceTransformer(str(folder), device=device, local_files_only=True)
        self._model.to(encoder_precision(device))
        # Small batches waste less on padding, which a CPU pays for in full.
        self._batch_size = 8 if device == "cpu" else 256

    def embed(self, texts: Sequence[str]) -> Floats:
        vectors = self._model.encode(
            list(texts), batch_size=self._batch_size, normalize_embeddings=True, show_progress_bar=False
        )
        return np.asarray(vectors, dtype=np.float32)
