"""Trained vectors, looked up by word and part of speech."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from workers.engine.backends.checkpoints import Checkpoint
from workers.engine.common.arrays import Floats, normalized
from workers.engine.methods.learned.networks.word_vectors.pairs import key_of
from workers.engine.text.tagging import Word

_COMMON = 1e-3  # smooth inverse frequency: a word this frequent gets weight 0.5


class WordVectors:
    def __init__(self, checkpoint: Checkpoint) -> None:
        self.has_tags: bool = checkpoint.settings["tags"]
        self.keys: list[str] = checkpoint.tables["words"]  # the commonest first
        self.vectors: Floats = checkpoint.arrays["vectors"]
        counts: NDArray[np.int64] = checkpoint.arrays["counts"]
        self._shares = counts / counts.sum()
        self._rows = {key: row for row, key in enumerate(self.keys)}
        for row, key in enumerate(self.keys):
            self._rows.setdefault(key.partition("/")[0], row)

    def row_of(self, word: Word) -> int | None:
        """A known word with a tag that it was not trained with gets the row of its commonest tag."""
        return self._rows.get(key_of(word, self.has_tags), self._rows.get(word.term))

    def sentence_vectors(self, sentences: Sequence[Sequence[int]]) -> Floats:
        """For each list of rows: their weighted mean at length 1, or zeros for an empty list."""
        rows = np.array([row for sentence in sentences for row in sentence], dtype=np.int64)
        starts = np.cumsum([0, *map(len, sentences)])
        weights = _COMMON / (_COMMON + self._shares)
        held = sparse.csr_array((weights[rows], rows, starts), shape=(len(sentences), len(self.keys)))
        # Centre the vectors: CBOW's share a common direction, which would make all sentences look alike.
        centre = np.average(self.vectors, axis=0, weights=weights * self._shares)
        return normalized(held @ (self.vectors - centre))
