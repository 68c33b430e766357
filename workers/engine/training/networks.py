"""Fits a scoring network by gradient descent, stopping when held-out examples no longer improve."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch

from workers.engine.backends.interfaces import Floats
from workers.engine.scoring.network import Features, Network

_HIDDEN = 32
_MOST_EPOCHS = 60
_PATIENCE = 6
_BATCH = 8


@dataclass(frozen=True)
class Example:
    features: Features
    target: Floats
    group: str  # examples from one source are held out together
    weight: float = 1.0


Loss = Callable[[torch.Tensor, torch.Tensor], torch.Tensor]


def share_loss(logits: torch.Tensor, shares: torch.Tensor) -> torch.Tensor:
    return -(shares * logits.log_softmax(0)).sum()


def rate_loss(log_rates: torch.Tensor, rates: torch.Tensor) -> torch.Tensor:
    """Poisson, for each word of the reference."""
    return (log_rates.exp() - rates * log_rates).sum()


def fit_network(examples: Sequence[Example], loss: Loss, fitted_on: str) -> tuple[Network, float]:
    """The network, and its mean loss on the tenth of the groups that it did not see."""
    network = _scaled_to(examples, fitted_on)
    shuffler = random.Random(0)
    groups = sorted({example.group for example in examples})
    held_out = set(shuffler.sample(groups, max(1, len(groups) // 10)))
    tensors = [
        (torch.tensor(network.inputs(e.features)).float(), torch.tensor(e.target).float(), e.weight, e.group)
        for e in examples
    ]
    training = [item[:3] for item in tensors if item[3] not in held_out]
    validation = [item[:3] for item in tensors if item[3] in held_out]

    size, generator = len(network.features), torch.Generator().manual_seed(0)
    typical = np.log(np.mean([example.target.mean() for example in examples]))
    weights = {
        "hidden": torch.randn(size, _HIDDEN, generator=generator) * 0.5 / size**0.5,
        "hidden_bias": torch.zeros(_HIDDEN),
        "output": torch.zeros(_HIDDEN),
        "linear": torch.zeros(size),
        "bias": torch.tensor(float(typical)),
    }
    for weight in weights.values():
        weight.requires_grad_()
    optimizer = torch.optim.AdamW(weights.values(), lr=0.004, weight_decay=0.02)

    def mean_loss(batch: Sequence[tuple[torch.Tensor, torch.Tensor, float]]) -> torch.Tensor:
        inputs = torch.cat([item[0] for item in batch])
        hidden = torch.tanh(inputs @ weights["hidden"] + weights["hidden_bias"])
        outputs = hidden @ weights["output"] + inputs @ weights["linear"] + weights["bias"]
        parts = zip(outputs.split([len(item[0]) for item in batch]), batch, strict=True)
        return sum(loss(output, target) * weight for output, (_, target, weight) in parts) / len(batch)

    best_loss, best_epoch = float("inf"), 0
    for epoch in range(_MOST_EPOCHS):
        shuffler.shuffle(training)
        for start in range(0, len(training), _BATCH):
            optimizer.zero_grad()
            mean_loss(training[start : start + _BATCH]).backward()
            optimizer.step()
        with torch.no_grad():
            held_out_loss = float(mean_loss(validation))
        if held_out_loss < best_loss - 1e-4:
            best_loss, best_epoch = held_out_loss, epoch
            network = replace(network, **{name: w.detach().numpy().copy() for name, w in weights.items()})
        elif epoch - best_epoch >= _PATIENCE:
            break
        else:
            optimizer.param_groups[0]["lr"] *= 0.6
    return network, best_loss


def _scaled_to(examples: Sequence[Example], fitted_on: str) -> Network:
    names = sorted(examples[0].features)
    columns = [np.concatenate([example.features[name] for example in examples]) for name in names]
    statistics = [(c.mean(), c.std() if c.std() > 0.01 else 1, c.min(), c.max()) for c in columns]
    return Network(fitted_on, names, *np.array(statistics).T, *[np.zeros(0)] * 5)
