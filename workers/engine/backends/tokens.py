"""Token helpers that the transformers backends share."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from transformers.utils.logging import disable_progress_bar

# Loading would draw bars in a worker's log.
disable_progress_bar()


def escaper(special_tokens: Iterable[str]) -> Callable[[str], str]:
    """Makes a function that breaks up special tokens, so that "</s>" in a document is read as text."""
    pattern = re.compile("|".join(map(re.escape, special_tokens)) or "(?!)")
    return partial(pattern.sub, lambda token: f"{token[0][0]} {token[0][1:]}")


def mean_log_probabilities(model: Any, output: Any, beams: int, is_written: Any = None) -> list[float]:
    """The mean token log probability of each generated sequence. `is_written` masks the padding."""
    if beams > 1:
        return output.sequences_scores.tolist()
    steps = model.compute_transition_scores(output.sequences, output.scores, normalize_logits=True)
    if is_written is None:
        return steps.mean(1).tolist()
    return (steps.masked_fill(~is_written, 0).sum(1) / is_written.sum(1)).tolist()
