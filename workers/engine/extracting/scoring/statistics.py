"""Word counts and weights that the classic methods share. None needs a sentence-by-sentence matrix."""

from collections.abc import Sequence
from statistics import median

import numpy as np
from scipy import sparse

from workers.engine.common.arrays import Floats, matrix_of
from workers.engine.preparing.corpus import Corpus

_LONG = 2.5  # times the typical document


def scaled(values: Floats) -> Floats:
    """With the greatest at 1, so that scores of different kinds can be added."""
    return values / (values.max() or 1)


def document_weights(corpus: Corpus) -> Floats:
    """How much each sentence counts towards what the whole is about.

    It is 1, but less in a document far longer than the others, which would outvote them.
    """
    documents = np.array([sentence.source.document for sentence in corpus.sentences])
    lengths = np.bincount(documents, weights=[sentence.words for sentence in corpus.sentences])
    return np.minimum(1, long_above(lengths.tolist()) / lengths[documents])


def centroid_similarity(vectors: Floats, corpus: Corpus) -> Floats:
    """The cosine of each row, of length 1, with the mean row."""
    whole = document_weights(corpus) @ vectors
    return np.maximum(0, vectors @ whole) / (np.linalg.norm(whole) or 1)


def presence(corpus: Corpus) -> sparse.csr_array:
    """Sentences by content words: 1 where the sentence has the word."""
    return matrix_of(dict.fromkeys(words, 1.0) for words in corpus.content_words)


def inverse_frequency(held: sparse.csr_array) -> Floats:
    """Each word's IDF over sentences. Smoothed, so that a word in every sentence still counts."""
    return np.log1p(held.shape[0] / np.maximum(held.sum(axis=0), 1))


def long_above(lengths: Sequence[float]) -> float:
    """The length above which a document counts as long: a multiple of the median, without the longest."""
    return _LONG * median(sorted(filter(None, lengths))[:-1] or [max(lengths)])
