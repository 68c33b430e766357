"""Stage two's first half: hand the extract to the rewriter."""

import math
from collections.abc import Iterable

from summaries.core.request import Progress
from workers.engine.backends.interfaces import UNSCORED
from workers.engine.corpus import Unit
from workers.engine.rewriting.windows import Reading, fill_windows, words_to_ask
from workers.engine.task import Task

_BEAMS = 4
_WORDS_A_WINDOW = 70  # about what the model writes well from one input
_LATER_WINDOW_SHARE = 0.5  # little that matters is left by then, and reading it is half of the cost
_WINDOWS_BETWEEN_REPORTS = 12
_CUT_OFF = "Some of the rewriter's replies were cut off. Their unfinished last sentences were not used."
_NO_SCORES = "The rewriter's server gives no probabilities, so its candidates all show a score of 0."


def rewrite_best(task: Task, language: str, preferred: Iterable[Unit], round_number: int) -> list[Reading]:
    """Rewrite as many of the preferred sentences as fit into enough windows to fill the budget."""
    rewriter = task.rewriter_for(language)
    count = math.ceil(task.options.words / _WORDS_A_WINDOW)
    windows = fill_windows(preferred, rewriter, count, 1 if round_number == 1 else _LATER_WINDOW_SHARE)
    beams = 1 if "beams" in task.without else _BEAMS
    readings: list[Reading] = []
    while batch := windows[len(readings) : len(readings) + _WINDOWS_BETWEEN_REPORTS]:
        if readings:
            task.report(Progress(f"Rewriting ({len(readings) / len(windows):.0%})", round_number))
        words = words_to_ask(batch, math.ceil(task.options.words / count))
        readings += map(Reading, batch, rewriter.rewrite([window.text for window in batch], words, beams))
    written = [beam for reading in readings for beam in reading.beams]
    applies = {
        _CUT_OFF: any(beam.cut_off for beam in written),
        _NO_SCORES: {beam.log_probability for beam in written} == {UNSCORED},
    }
    task.notes += [note for note in applies if applies[note] and note not in task.notes]
    return readings
