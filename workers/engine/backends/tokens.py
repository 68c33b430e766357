"""What the transformers models share about tokens."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any


def escaper(special_tokens: Iterable[str]) -> Callable[[str], str]:
    """Puts a space into each special token, since a document that quotes "</s>" means the characters."""
    pattern = re.compile("|".join(map(re.escape, special_tokens)) or "(?!)")
    return partial(pattern.sub, lambda token: f"{token[0][0]} {token[0][1:]}")


def mean_log_probabilities(model: Any, output: Any, beams: int, is_written: Any = None) -> list[float]:
    """For each sequence that `generate` returned. `is_written` masks the padding of a batch."""
    if beams > 1:
        return output.sequences_scores.tolist()
    steps = model.compute_transition_scores(output.sequences, output.scores, normalize_logits=True)
    if is_written is None:
        return steps.mean(1).tolist()
    return (steps.masked_fill(~is_written, 0).sum(1) / is_written.sum(1)).tolist()
