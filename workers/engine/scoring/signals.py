"""Scores that more than one method uses, each with one value for each unit."""

import numpy as np

from workers.engine.arrays import Floats
from workers.engine.corpus import Corpus

_LONG = 3  # times the median document


def scaled(values: Floats) -> Floats:
    """With the greatest at 1, so that scores of different kinds can be added."""
    return values / (values.max() or 1)


def voices(corpus: Corpus) -> Floats:
    """How much each unit counts towards what the whole is about.

    It is 1, but less in a document far longer than the others, which would outvote them.
    """
    documents = np.array([unit.source.document for unit in corpus.units])
    lengths = np.bincount(documents, weights=[unit.words for unit in corpus.units])
    usual = np.quantile(lengths[lengths > 0], 0.5, method="lower")
    return np.minimum(1, _LONG * usual / lengths[documents])


def likeness_to_whole(vectors: Floats, corpus: Corpus) -> Floats:
    """The cosine of each row, of length 1, with the mean row."""
    whole = voices(corpus) @ vectors
    return np.maximum(0, vectors @ whole) / (np.linalg.norm(whole) or 1)
