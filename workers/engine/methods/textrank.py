"""PageRank over sentence similarity: TextRank (Mihalcea and Tarau, 2004).

Departure: similarity is the cosine of the sentences' sets of content words, where the paper divides their
overlap by the logarithms of their lengths. A cosine is a product of two sparse matrices, so the graph is
never built, and a book needs memory only for its words.
"""

import numpy as np

from summaries.core.summary import Summary
from workers.engine.arrays import Floats
from workers.engine.networks.word_vectors.sentences import trained_vectors
from workers.engine.scoring.bags import normalized_rows, presence
from workers.engine.scoring.signals import document_weights
from workers.engine.selection.greedy import select
from workers.engine.task import Task

_DAMPING = 0.85
_STEPS = 60  # the error falls by the damping at each


def summarize(task: Task) -> Summary:
    return select(task, score(task, trained_vectors(task)))


def score(task: Task, vectors: Floats | None = None) -> Floats:
    rows = normalized_rows(presence(task.corpus)) if vectors is None else _lifted(vectors)
    to_itself, weights = (rows * rows).sum(axis=1), document_weights(task.corpus)

    def from_neighbours(values: Floats) -> Floats:
        return np.maximum(0, rows @ (values @ rows) - to_itself * values)

    degree = from_neighbours(weights)
    share = np.divide(weights, degree, out=np.zeros(len(weights)), where=degree > 1e-9)
    rank: Floats = np.ones(len(weights))
    for _ in range(_STEPS):
        rank = 1 - _DAMPING + _DAMPING * from_neighbours(rank * share)
    return rank


def _lifted(vectors: Floats) -> Floats:
    """Rows whose product is (1 + cosine) / 2, since an edge cannot be negative. A row of zeros stays so."""
    return np.column_stack([vectors, vectors.any(axis=1)]) / np.sqrt(2)
