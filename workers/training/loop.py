"""The shared gradient descent loop, with early stopping on held-out loss."""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from typing import TypeVar

import torch

from summaries.core.errors import InputError
from workers.training.data import TrainingData
from workers.training.progress import EarlyStopping, progress_bar

Item = TypeVar("Item")

_FEWEST_STEPS = 50  # or one epoch, even past the deadline: weights must never stay random
_POOLED_BATCHES = 50


def fit(
    module: torch.nn.Module,
    loss_of: Callable[[Sequence[Item]], torch.Tensor],
    training: Sequence[Item],
    held_out: Sequence[Item],
    data: TrainingData,
    *,
    stage: str = "training",
    epochs: int = 30,
    batch_size: int = 8,
    learning_rate: float = 1e-3,
    weight_decay: float = 0.01,
    patience: int = 3,
    decay: float = 0.6,
    clip: float = 5.0,
    length_of: Callable[[Item], int] | None = None,
) -> float:
    """Leaves the module at its best epoch, on the run's device, and returns that held-out loss.

    `loss_of` gives a batch's mean loss. The learning rate is multiplied by `decay` after an epoch with no
    gain. With `length_of`, a batch holds items of like length, which saves padding.
    """
    require_rows(stage, training, held_out)
    torch.manual_seed(data.seed)
    rng = random.Random(data.seed)
    module.to(data.device)
    optimizer = torch.optim.AdamW(module.parameters(), lr=learning_rate, weight_decay=weight_decay)
    stopping, steps = EarlyStopping(data, stage, patience), 0
    for epoch in range(1, epochs + 1):
        module.train()
        total, seen = 0.0, 0
        batches = list(_batches(training, batch_size, length_of, rng))
        for batch in progress_bar(batches, f"{stage}, epoch {epoch}", "batch"):
            optimizer.zero_grad()
            (loss := loss_of(batch)).backward()
            torch.nn.utils.clip_grad_norm_(module.parameters(), clip)
            optimizer.step()
            total, seen, steps = total + loss.item() * len(batch), seen + len(batch), steps + 1
            if steps >= _FEWEST_STEPS and time.monotonic() > data.deadline:
                break
        module.eval()
        with torch.no_grad():
            unseen = _batches(held_out, batch_size, length_of, random.Random(0))
            held_out_loss = sum(loss_of(batch).item() * len(batch) for batch in unseen) / len(held_out)
        if stopping.record(total / seen, held_out_loss):
            best_state = deepcopy(module.state_dict())
        else:
            optimizer.param_groups[0]["lr"] *= decay
        if stopping.should_stop(is_last=epoch == epochs and seen == len(training)):
            break
    module.load_state_dict(best_state)
    return stopping.best_loss


def require_rows(stage: str, training: Sequence[Item], held_out: Sequence[Item]) -> None:
    if not (training and held_out):
        raise InputError(f'Too few rows can be used in the stage "{stage}". Give more.')


def _batches(
    items: Sequence[Item], size: int, length_of: Callable[[Item], int] | None, rng: random.Random
) -> Iterator[list[Item]]:
    shuffled = rng.sample(items, len(items))
    for start in range(0, len(items), size * _POOLED_BATCHES):
        pool = shuffled[start : start + size * _POOLED_BATCHES]
        if length_of:
            pool.sort(key=length_of)
        batches = [pool[first : first + size] for first in range(0, len(pool), size)]
        yield from rng.sample(batches, len(batches))
