"""Loads validated datasets as training data, with a seeded tenth held out."""

import math
import random
import time
from collections.abc import Callable, Collection, Sequence

from summaries.core.errors import InputError
from summaries.core.request import Options
from workers.engine.backends.interfaces import Backends
from workers.engine.preparing.corpus import Corpus
from workers.engine.preparing.task import Task
from workers.training.data import Example, TrainingData
from workers.training.datasets import Dataset
from workers.training.progress import progress_bar

FEWEST_GROUPS = 10
MOST_DOCUMENTS = 10  # of one row
_NAMED = 5


def require_enough(groups: Collection[str]) -> None:
    if (count := len(set(groups))) < FEWEST_GROUPS:
        raise InputError(
            f"Training needs at least {FEWEST_GROUPS} different rows, groups or documents, so that a tenth "
            f"can be held out. Only {count} can be used."
        )


def load_data(
    datasets: Sequence[Dataset],
    models: Backends,
    prepare: Callable[[Example], object] = lambda example: None,
    most_documents: int | None = MOST_DOCUMENTS,
    deadline: float = math.inf,
    seed: int = 0,
) -> TrainingData:
    """`prepare` does an example's slow work here, where rows can still be dropped to meet the deadline."""
    listed = [(dataset, entry) for dataset in datasets for entry in dataset.entries]
    require_enough([entry.group for _, entry in listed])
    random.Random(seed).shuffle(listed)  # so that what the deadline leaves is a fair sample
    examples, groups, unusable, cut, notes = [], set[str](), [], 0, []
    for done, (dataset, entry) in enumerate(progress_bar(listed, "Reading")):
        if time.monotonic() > deadline and len(groups) >= FEWEST_GROUPS:
            notes.append(
                f"The time limit left out {len(listed) - done:,} of {len(listed):,} rows, chosen at random. "
                "Raise --minutes to use them."
            )
            break
        try:
            corpus = Corpus(entry.read(most_documents))
        except InputError as error:
            raise InputError(f"{dataset.name}: {error}") from error
        if not corpus.sentences:
            unusable.append(entry.place)
            continue
        task = Task(corpus, Options(dataset.words), models, lambda progress: None)
        examples.append(Example(task, entry.references, dataset.name, entry.group, entry.roles))
        prepare(examples[-1])
        groups.add(entry.group)
        cut += entry.texts > len(corpus.documents)
    if unusable:
        named = "; ".join(unusable[:_NAMED]) + ("; and more" if len(unusable) > _NAMED else "")
        notes.append(f"Rows left out because they have no sentences: {len(unusable):,} ({named}).")
    if cut:
        notes.append(f"Rows of which only the first {most_documents} documents were used: {cut:,}.")
    return TrainingData(*split(examples, seed), seed=seed, notes=notes)


def split(examples: Sequence[Example], seed: int = 0) -> tuple[list[Example], list[Example]]:
    """The training examples and the held-out ones, which are a tenth of the groups."""
    require_enough(groups := sorted({example.group for example in examples}))
    held_out = set(random.Random(seed).sample(groups, len(groups) // 10))
    return [c for c in examples if c.group not in held_out], [c for c in examples if c.group in held_out]
