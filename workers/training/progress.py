"""Progress on stderr, and early stopping."""

import math
import sys
import time
from collections.abc import Collection, Iterable
from typing import TypeVar

from tqdm import tqdm

from summaries.core.errors import InputError
from workers.training.data import Epoch, TrainingData

_LEAST_GAIN = 1e-4
Item = TypeVar("Item")


class EarlyStopping:
    def __init__(self, data: TrainingData, stage: str, patience: int) -> None:
        self._data, self._stage, self._patience = data, stage, patience
        self.best_loss, self._epoch, self._best_epoch = math.inf, 0, 0

    def record(self, loss: float, held_out_loss: float) -> bool:
        """Whether this epoch is the best so far."""
        self._epoch += 1
        self._data.history.append(Epoch(self._stage, loss, held_out_loss))
        line = f"{self._stage}, epoch {self._epoch}: loss {loss:.4f}, held out {held_out_loss:.4f}"
        tqdm.write(line, sys.stderr)
        if held_out_loss < self.best_loss - _LEAST_GAIN:
            self.best_loss, self._best_epoch = held_out_loss, self._epoch
        return self._best_epoch == self._epoch

    def should_stop(self, is_last: bool) -> bool:
        if is_last or self._epoch - self._best_epoch >= self._patience:
            stops = True
        elif stops := time.monotonic() > self._data.deadline:
            where = f"{self._stage} in epoch {self._epoch}"
            self._data.notes.append(f"The time limit stopped {where}. Raise --minutes to go on.")
        if stops and not self._best_epoch:
            raise InputError(
                f"The loss of {self._stage} was never a finite number. Try a lower learning rate."
            )
        return stops


def progress_bar(items: Collection[Item], label: str, unit: str = "row") -> Iterable[Item]:
    """A live bar in a terminal, and a line now and then in a log."""
    wait = 0.5 if sys.stderr.isatty() else 30
    return tqdm(items, label, unit=unit, mininterval=wait, maxinterval=wait, delay=wait, leave=False)
