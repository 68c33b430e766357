"""A mean-pooled BERT on a CPU, in int8. It spares the seconds that importing torch takes."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import ctranslate2
import numpy as np
from tokenizers import Tokenizer

from workers.engine.backends.batching import Batcher
from workers.engine.backends.devices import usable_cores
from workers.engine.common.arrays import Floats, normalized

_AT_ONCE = 4  # sentences. More no longer fit the processor's cache
_MOST_CORES = 8


class CTranslate2Embedder:
    def __init__(self, name: str, folder: Path, converted: Path, most_tokens: int) -> None:
        self.name = name
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(most_tokens)
        cores = min(usable_cores(), _MOST_CORES)
        self._encoder = ctranslate2.Encoder(
            str(converted), compute_type="int8", inter_threads=cores, intra_threads=1
        )
        self._feeders = ThreadPoolExecutor(cores + 1)
        self.batcher = Batcher[str, Floats](name, self._encode, 512)

    def embed(self, texts: Sequence[str]) -> Floats:
        return np.asarray(self.batcher.map(texts), dtype=np.float32)

    def _encode(self, texts: Sequence[str]) -> list[Floats]:
        ids = [one.ids for one in self._tokenizer.encode_batch_fast(texts)]
        order = np.argsort([-len(one) for one in ids])  # so that little is padding
        groups = ([ids[i] for i in order[start : start + _AT_ONCE]] for start in range(0, len(ids), _AT_ONCE))
        return list(normalized(np.concatenate([*self._feeders.map(self._means, groups)]))[order.argsort()])

    def _means(self, ids: list[list[int]]) -> Floats:
        states = np.asarray(self._encoder.forward_batch(ids).last_hidden_state)
        return np.array([own[: len(tokens)].mean(0) for own, tokens in zip(states, ids, strict=True)])
