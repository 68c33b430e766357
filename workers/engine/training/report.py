"""What a run ends with: its scores on held-out rows, and the plot of its losses."""

import sys
import time
from collections.abc import Sequence
from io import BytesIO

from tqdm import tqdm

from summaries.core.errors import InputError
from summaries.core.weights import SCORER, WORD_VECTORS, Weights
from workers.engine.evaluation.examples import Example
from workers.engine.evaluation.results import Result, score_texts
from workers.engine.evaluation.variants import Variant, method_for
from workers.engine.readers.jsonl import Row
from workers.engine.training.data import Case, Epoch
from workers.engine.training.progress import shown

_MOST_ROWS = 100


def compare(weights: Weights, held_out: Sequence[Case], deadline: float) -> list[Result]:
    """The model beside `lead` and the shipped `extract`, on as many rows as the time allows."""
    method = method_for(weights)
    baselines = ["lead", SCORER, *([method] if weights.subject == WORD_VECTORS else [])]
    variants = [*map(Variant, baselines), Variant(method, trained=weights)]
    examples: list[Example] = []
    texts: dict[str, list[str]] = {variant.name: [] for variant in variants}
    for case in shown([case for case in held_out if case.references][:_MOST_ROWS], "Scoring"):
        if examples and time.monotonic() > deadline:
            break
        row = Row(0, {"documents": [document.text for document in case.task.corpus.documents]})
        examples.append(Example(row, list(case.references)))
        for variant in variants:
            texts[variant.name].append(_summary(variant, case))
    return [score_texts(name, examples, written) for name, written in texts.items()] if examples else []


def _summary(variant: Variant, case: Case) -> str:
    try:
        return variant.summarize(case.task.corpus.documents, case.task.options, case.task.backends).text
    except InputError as error:  # counted as failed in the table
        tqdm.write(f"{variant.name} failed on a row of {case.origin}: {error}", sys.stderr)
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
