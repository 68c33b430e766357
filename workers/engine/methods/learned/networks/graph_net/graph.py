"""The sentence graph: each sentence is joined to itself and to the few that are most like it."""

import numpy as np
from scipy import sparse

from workers.engine.common.arrays import Floats

_BLOCK = 2000  # neighbours are sought within blocks of this size, to keep the cost linear


def sentence_graph(vectors: Floats, neighbours: int) -> sparse.coo_array:
    """D^-1/2 (A + I) D^-1/2, where A holds the cosines of near neighbours."""
    blocks = np.array_split(vectors, -(-len(vectors) // _BLOCK))
    edges = sparse.block_diag([_nearest(block, neighbours) for block in blocks], format="csr")
    edges = edges.maximum(edges.T) + sparse.eye_array(len(vectors))
    damping = sparse.diags_array(edges.sum(axis=1) ** -0.5)
    return sparse.coo_array(damping @ edges @ damping)


def _nearest(vectors: Floats, neighbours: int) -> sparse.csr_array:
    cosines = np.maximum(vectors @ vectors.T, 0)
    np.fill_diagonal(cosines, 0)
    count = min(neighbours, len(vectors))
    columns = np.argpartition(cosines, -count, axis=1)[:, -count:].ravel()
    rows = np.repeat(np.arange(len(vectors)), count)
    return sparse.csr_array((cosines[rows, columns], (rows, columns)), shape=cosines.shape)
