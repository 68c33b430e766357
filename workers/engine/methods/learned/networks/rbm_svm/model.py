"""Scores sentences with trained layers and support vectors, which are plain arrays."""

from collections.abc import Mapping

import numpy as np
from scipy.special import expit

from workers.engine.common.arrays import Floats

RBMS = ("first_rbm", "second_rbm")
_BLOCK = 1000  # sentences compared with the support vectors at once


def compressed(rows: Floats, arrays: Mapping[str, Floats]) -> Floats:
    """The rows after each layer that `arrays` has."""
    rows = rows @ arrays["local"]
    for name in RBMS:
        if f"{name}.weights" in arrays:
            rows = expit(rows @ arrays[f"{name}.weights"] + arrays[f"{name}.hidden_bias"])
    return rows


def margins(codes: Floats, arrays: Mapping[str, Floats]) -> Floats:
    """The decision function of a support vector machine with a Gaussian kernel."""
    support, found = arrays["svm.support"].astype(float), []
    for block in np.array_split(codes, -(-len(codes) // _BLOCK)):
        distances = (block**2).sum(axis=1)[:, None] - 2 * block @ support.T + (support**2).sum(axis=1)
        found.append(np.exp(-arrays["svm.gamma"] * distances) @ arrays["svm.weights"])
    return np.concatenate(found) + arrays["svm.bias"]
