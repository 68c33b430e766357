"""A training run's final report: scores on held-out rows, and the plot of its losses."""

import sys
import time
from collections.abc import Sequence
from io import BytesIO

from tqdm import tqdm

from summaries.core.errors import InputError
from summaries.core.weights import EXTRACT, WORD_VECTORS, Weights
from workers.evaluation.results import Result, score_texts
from workers.evaluation.samples import Sample
from workers.evaluation.variants import Variant, method_for
from workers.readers.jsonl import Record
from workers.training.data import Epoch, Example
from workers.training.progress import progress_bar

_MOST_ROWS = 100


def compare(weights: Weights, held_out: Sequence[Example], deadline: float) -> list[Result]:
    """The model beside `lead` and the shipped `extract`, on as many rows as the time allows."""
    method = method_for(weights)
    baselines = ["lead", EXTRACT, *([method] if weights.subject == WORD_VECTORS else [])]
    variants = [*map(Variant, baselines), Variant(method, trained=weights)]
    samples: list[Sample] = []
    texts: dict[str, list[str]] = {variant.name: [] for variant in variants}
    for example in progress_bar(
        [example for example in held_out if example.references][:_MOST_ROWS], "Scoring"
    ):
        if samples and time.monotonic() > deadline:
            break
        row = Record(0, {"documents": [document.text for document in example.task.corpus.documents]})
        samples.append(Sample(row, list(example.references)))
        for variant in variants:
            texts[variant.name].append(_summary(variant, example))
    return [score_texts(name, samples, written) for name, written in texts.items()] if samples else []


def _summary(variant: Variant, example: Example) -> str:
    try:
        return variant.summarize(
            example.task.corpus.documents, example.task.options, example.task.backends
        ).text
    except InputError as error:  # counted as failed in the table
        tqdm.write(f"{variant.name} failed on a row of {example.origin}: {error}", sys.stderr)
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
