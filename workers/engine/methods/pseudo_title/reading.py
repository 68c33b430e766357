"""Stage two's first half: hand the extract to the rewriter."""

import math
from collections.abc import Iterable

from summaries.core.request import Progress
from workers.engine.corpus import Unit
from workers.engine.rewriting.windows import Reading, fill_windows, words_to_ask
from workers.engine.task import Task

_BEAMS = 4
_WORDS_A_WINDOW = 70  # about what the model writes well from one input
_LATER_WINDOW_SHARE = 0.5  # little that matters is left by then, and reading it is half of the cost
_WINDOWS_BETWEEN_REPORTS = 12


def rewrite_best(task: Task, preferred: Iterable[Unit], round_number: int) -> list[Reading]:
    """Rewrite as many of the preferred sentences as fit into enough windows to fill the budget."""
    count = math.ceil(task.options.words / _WORDS_A_WINDOW)
    windows = fill_windows(preferred, task.rewriter, count, 1 if round_number == 1 else _LATER_WINDOW_SHARE)
    beams = 1 if "beams" in task.without else _BEAMS
    readings: list[Reading] = []
    while batch := windows[len(readings) : len(readings) + _WINDOWS_BETWEEN_REPORTS]:
        if readings:
            task.report(Progress(f"Rewriting ({len(readings) / len(windows):.0%})", round_number))
        words = words_to_ask(batch, math.ceil(task.options.words / count))
        readings += map(
            Reading, batch, task.rewriter.rewrite([window.text for window in batch], words, beams)
        )
    return readings
