"""What a run ends with: its scores on held-out rows, and the plot of its losses."""

import sys
import time
from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO

from tqdm import tqdm

from summaries.core.errors import InputError
from summaries.core.weights import SCORER, WORD_VECTORS, Weights
from workers.engine.evaluation.examples import Example
from workers.engine.evaluation.results import Result, score_texts
from workers.engine.learned.lesson import Case, Epoch
from workers.engine.learned.progress import shown
from workers.engine.pipeline import summarize
from workers.engine.rows import Row

_MOST_ROWS = 100
_USER_OF_VECTORS = "textrank"


def compare(weights: Weights, held_out: Sequence[Case], deadline: float) -> list[Result]:
    """The model beside `lead` and the shipped `extract`, on as many rows as the time allows."""
    method = _USER_OF_VECTORS if weights.subject == WORD_VECTORS else weights.subject
    baselines = ["lead", SCORER, *([method] if weights.subject == WORD_VECTORS else [])]
    lines: dict[str, tuple[str, list[Weights]]] = {name: (name, []) for name in baselines}
    lines[f"{method}, trained"] = (method, [weights])
    examples: list[Example] = []
    texts: dict[str, list[str]] = {name: [] for name in lines}
    for case in shown([case for case in held_out if case.references][:_MOST_ROWS], "Scoring"):
        if examples and time.monotonic() > deadline:
            break
        row = Row(0, {"documents": [document.text for document in case.task.corpus.documents]})
        examples.append(Example(row, list(case.references)))
        for name, line in lines.items():
            texts[name].append(_summary(case, *line))
    return [score_texts(name, examples, texts[name]) for name in lines] if examples else []


def _summary(case: Case, method: str, trained: list[Weights]) -> str:
    task = case.task
    options = task.options
    for weights in trained:
        is_vectors = weights.subject == WORD_VECTORS
        options = (
            replace(options, vectors=weights.name) if is_vectors else replace(options, model=weights.name)
        )
    try:
        return summarize(task.corpus.documents, method, options, task.backends, trained=trained).text
    except InputError as error:  # counted as failed in the table
        tqdm.write(f"{method} failed on a row of {case.origin}: {error}", sys.stderr)
        return ""


def loss_plot(history: Sequence[Epoch], title: str) -> bytes:
    """A PNG, with a panel for each stage."""
    from matplotlib.figure import Figure

    stages = list(dict.fromkeys(epoch.stage for epoch in history))
    figure = Figure(figsize=(1 + 4 * len(stages), 3.4), layout="constrained")
    for stage, axes in zip(stages, figure.subplots(1, len(stages), squeeze=False)[0], strict=True):
        epochs = [epoch for epoch in history if epoch.stage == stage]
        numbers = range(1, len(epochs) + 1)
        axes.plot(numbers, [epoch.training_loss for epoch in epochs], ".-", label="training")
        axes.plot(numbers, [epoch.held_out_loss for epoch in epochs], ".--", label="held out")
        axes.set(title=stage, xlabel="Epoch", ylabel="Loss")
        axes.locator_params(axis="x", integer=True, min_n_ticks=1)
        axes.spines[["top", "right"]].set_visible(False)
        axes.legend(frameon=False)
    figure.suptitle(title, parse_math=False)
    figure.savefig(picture := BytesIO(), format="png", dpi=100)
    return picture.getvalue()
