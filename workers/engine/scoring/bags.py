"""Sentences as sparse rows of words."""

from collections.abc import Iterable, Mapping

import numpy as np
from scipy import sparse

from workers.engine.arrays import Floats
from workers.engine.corpus import Corpus


def matrix_of(rows: Iterable[Mapping[str, float]]) -> sparse.csr_array:
    columns: dict[str, int] = {}
    values: list[float] = []
    indices: list[int] = []
    starts = [0]
    for row in rows:
        values += row.values()
        indices += (columns.setdefault(term, len(columns)) for term in row)
        starts.append(len(indices))
    return sparse.csr_array(
        (values, indices, starts), shape=(len(starts) - 1, len(columns) or 1), dtype=float
    )


def presence(corpus: Corpus) -> sparse.csr_array:
    """Sentences by content words: 1 where the sentence has the word."""
    return matrix_of(dict.fromkeys(words, 1.0) for words in corpus.content_words)


def inverse_frequency(held: sparse.csr_array) -> Floats:
    """Of each word, with sentences for documents. Smoothed, so that a word in every sentence still counts."""
    return np.log1p(held.shape[0] / np.maximum(held.sum(axis=0), 1))


def normalized_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    lengths = np.sqrt(matrix.power(2).sum(axis=1))
    return sparse.diags_array(1 / np.where(lengths > 0, lengths, 1)) @ matrix
