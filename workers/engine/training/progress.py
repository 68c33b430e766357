"""Progress on stderr: a live bar in a terminal, and a line now and then in a log."""

import sys
from collections.abc import Collection, Iterable
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")


def progress_bar(items: Collection[Item], label: str, unit: str = "row") -> Iterable[Item]:
    wait = 0.5 if sys.stderr.isatty() else 30
    return tqdm(items, label, unit=unit, mininterval=wait, maxinterval=wait, delay=wait, leave=False)
