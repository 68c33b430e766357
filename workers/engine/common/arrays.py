"""Small operations on NumPy and SciPy arrays that several layers share."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Floats = NDArray[np.floating]

_DAMPING = 0.85


def matrix_of(rows: Iterable[Mapping[Any, float]], columns: dict[Any, int] | None = None) -> sparse.csr_array:
    """A sparse row for each mapping. `columns` numbers the keys, and gains any that it lacks."""
    columns = {} if columns is None else columns
    values: list[float] = []
    indices: list[int] = []
    starts = [0]
    for row in rows:
        values += row.values()
        indices += (columns.setdefault(key, len(columns)) for key in row)
        starts.append(len(indices))
    shape = (len(starts) - 1, len(columns) or 1)
    return sparse.csr_array((values, indices, starts), shape=shape, dtype=float)


def normalized(rows: Any) -> Any:
    """Dense or sparse rows, scaled to length 1. A row of zeros stays so."""
    lengths = np.sqrt((rows * rows).sum(axis=1))
    return sparse.diags_array(1 / np.where(lengths > 0, lengths, 1)) @ rows


def page_rank(from_neighbours: Callable[[Floats], Floats], weights: Floats, steps: int) -> Floats:
    """`from_neighbours` multiplies by the graph's matrix, which therefore need never be built."""
    degree = from_neighbours(weights)
    share = np.divide(weights, degree, out=np.zeros(len(weights)), where=degree > 1e-9)
    rank: Floats = np.ones(len(weights))
    for _ in range(steps):
        rank = 1 - _DAMPING + _DAMPING * from_neighbours(rank * share)
    return rank
