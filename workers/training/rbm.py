"""The local feature layer and the restricted Boltzmann machines above it."""

from collections.abc import Sequence

import numpy as np
import torch
from scipy.linalg import block_diag
from torch import Tensor, nn

from workers.engine.common.arrays import Floats

_KEPT_VARIANCE = 0.95


def local_layer(rows: Floats, names: Sequence[str]) -> Floats:
    """A matrix that compresses each group of features apart, to its principal components.

    The names are sorted, so a group's columns are adjacent.
    """
    groups = np.array([name.partition(".")[0] for name in names])
    parts = []
    for group in dict.fromkeys(groups):
        variances, axes = np.linalg.eigh(np.atleast_2d(np.cov(rows[:, groups == group].T)))
        is_kept = variances.cumsum() >= (1 - _KEPT_VARIANCE) * variances.sum()  # they come smallest first
        parts.append(axes[:, is_kept])
    return block_diag(*parts)


class Rbm(nn.Module):
    """Binary hidden units, over Gaussian visible units of unit variance or over binary ones."""

    def __init__(self, visible: int, hidden: int, is_gaussian: bool) -> None:
        super().__init__()
        self.is_gaussian = is_gaussian
        self.weights = nn.Parameter(0.1 * torch.randn(visible, hidden))
        self.visible_bias = nn.Parameter(torch.zeros(visible))
        self.hidden_bias = nn.Parameter(torch.zeros(hidden))

    def forward(self, visible: Tensor) -> Tensor:
        return (visible @ self.weights + self.hidden_bias).sigmoid()

    def loss(self, visible: Tensor) -> Tensor:
        """The gradient is one step of contrastive divergence (CD-1).

        The value is the reconstruction error, since the free energy gap is no guide to early stopping.
        """
        with torch.no_grad():
            hidden = self(visible).bernoulli() if self.training else self(visible)
            rebuilt = hidden @ self.weights.T + self.visible_bias
            rebuilt = rebuilt if self.is_gaussian else rebuilt.sigmoid()
        gap = (self._free_energy(visible) - self._free_energy(rebuilt)).mean()
        return gap - gap.detach() + (visible - rebuilt).square().mean()

    def _free_energy(self, visible: Tensor) -> Tensor:
        own = (visible - self.visible_bias).square() / 2 if self.is_gaussian else -visible * self.visible_bias
        return own.sum(1) - nn.functional.softplus(visible @ self.weights + self.hidden_bias).sum(1)
