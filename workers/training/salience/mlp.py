"""Fits one network of the salience model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import torch

from workers.engine.common.arrays import Floats
from workers.engine.extracting.scoring.mlp import MLP, PARAMETERS
from workers.engine.extracting.scoring.scale import Features, Scale
from workers.training.data import TrainingData
from workers.training.loop import fit, require_rows

DEFAULTS = {"epochs": 60, "patience": 6, "batch_size": 8, "learning_rate": 0.004, "weight_decay": 0.02}
_HIDDEN = 32


@dataclass(frozen=True)
class LabelledFeatures:
    features: Features
    target: Floats
    weight: float = 1.0


Loss = Callable[[torch.Tensor, torch.Tensor], torch.Tensor]
Tensors = tuple[torch.Tensor, torch.Tensor, float]


def share_loss(logits: torch.Tensor, shares: torch.Tensor) -> torch.Tensor:
    return -(shares * logits.log_softmax(0)).sum()


def rate_loss(log_rates: torch.Tensor, rates: torch.Tensor) -> torch.Tensor:
    """Poisson negative log likelihood, per word of the reference."""
    return (log_rates.exp() - rates * log_rates).sum()


def fit_mlp(
    name: str,
    training: Sequence[LabelledFeatures],
    held_out: Sequence[LabelledFeatures],
    loss: Loss,
    data: TrainingData,
    start: MLP | None = None,
) -> MLP:
    require_rows(name, training, held_out)
    scale = Scale.fitted_to([example.features for example in training])
    network = _widened(start, scale) if start else _untrained(training, scale, data.seed)

    def tensor(values: Floats) -> torch.Tensor:
        return torch.tensor(values, dtype=torch.float32, device=data.device)

    def tensors(examples: Sequence[LabelledFeatures]) -> list[Tensors]:
        return [(tensor(network.scale(e.features)), tensor(e.target), e.weight) for e in examples]

    weights = torch.nn.ParameterDict({key: tensor(getattr(network, key)) for key in PARAMETERS})

    def mean_loss(batch: Sequence[Tensors]) -> torch.Tensor:
        inputs = torch.cat([item[0] for item in batch])
        hidden = torch.tanh(inputs @ weights["hidden"] + weights["hidden_bias"])
        outputs = hidden @ weights["output"] + inputs @ weights["linear"] + weights["bias"]
        parts = zip(outputs.split([len(item[0]) for item in batch]), batch, strict=True)
        return torch.stack([loss(output, target) * weight for output, (_, target, weight) in parts]).mean()

    settings: dict[str, Any] = {**DEFAULTS, **data.settings}
    fit(weights, mean_loss, tensors(training), tensors(held_out), data, stage=name, **settings)
    return replace(network, **{key: weight.detach().cpu().numpy() for key, weight in weights.items()})


def _untrained(examples: Sequence[LabelledFeatures], scale: Scale, seed: int) -> MLP:
    size = len(scale.names)
    hidden = np.random.default_rng(seed).normal(0, 0.5 / size**0.5, (size, _HIDDEN))
    bias = np.array(np.log(np.mean([example.target.mean() for example in examples])))
    zeros = np.zeros(_HIDDEN)
    return MLP("", scale, hidden, zeros, zeros, np.zeros(size), bias)


def _widened(network: MLP, seen: Scale) -> MLP:
    """With a range that also covers the new examples, whose values would otherwise be clipped."""
    low, high = np.minimum(network.scale.low, seen.low), np.maximum(network.scale.high, seen.high)
    return replace(network, scale=replace(network.scale, low=low.tolist(), high=high.tolist()))
