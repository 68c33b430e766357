"""PageRank over sentence similarity: TextRank (Mihalcea and Tarau, 2004).

Departure: similarity is the cosine of the sentences' sets of content words, where the paper divides their
overlap by the logarithms of their lengths. A cosine is a product of two sparse matrices, so the graph is
never built, and a book needs memory only for its words.
"""

import numpy as np

from summaries.core.summary import Summary
from workers.engine.common.arrays import Floats, normalized, page_rank
from workers.engine.extracting.scoring.statistics import document_weights, presence
from workers.engine.extracting.selection.greedy import select
from workers.engine.methods.learned.networks.word_vectors.sentences import trained_vectors
from workers.engine.preparing.task import Task

_STEPS = 60  # each shrinks the error by 15%


def summarize(task: Task) -> Summary:
    return select(task, score(task, trained_vectors(task)))


def score(task: Task, vectors: Floats | None = None) -> Floats:
    rows = normalized(presence(task.corpus)) if vectors is None else _lifted(vectors)
    to_itself = (rows * rows).sum(axis=1)

    def from_neighbours(values: Floats) -> Floats:
        return np.maximum(0, rows @ (values @ rows) - to_itself * values)

    return page_rank(from_neighbours, document_weights(task.corpus), _STEPS)


def _lifted(vectors: Floats) -> Floats:
    """Rows whose product is (1 + cosine) / 2, since an edge cannot be negative. A row of zeros stays so."""
    return np.column_stack([vectors, vectors.any(axis=1)]) / np.sqrt(2)
