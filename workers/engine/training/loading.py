"""From checked files to a lesson, with a seeded tenth held out."""

import math
import random
import time
from collections.abc import Callable, Collection, Sequence

from summaries.core.errors import InputError
from summaries.core.request import Options
from workers.engine.backends.interfaces import Backends
from workers.engine.corpus import Corpus
from workers.engine.task import Task
from workers.engine.training.data import Case, Lesson
from workers.engine.training.datasets import Source
from workers.engine.training.progress import shown

FEWEST_GROUPS = 10
MOST_DOCUMENTS = 10  # of one row
_NAMED = 5


def require_enough(groups: Collection[str]) -> None:
    if (count := len(set(groups))) < FEWEST_GROUPS:
        raise InputError(
            f"Training needs at least {FEWEST_GROUPS} different rows, groups or documents, so that a tenth "
            f"can be held out. Only {count} can be used."
        )


def read_lesson(
    sources: Sequence[Source],
    models: Backends,
    prepare: Callable[[Case], object] = lambda case: None,
    most_documents: int | None = MOST_DOCUMENTS,
    deadline: float = math.inf,
    seed: int = 0,
) -> Lesson:
    """`prepare` does a case's slow work here, where rows can still be left out to meet the deadline."""
    listed = [(source, entry) for source in sources for entry in source.entries]
    require_enough([entry.group for _, entry in listed])
    random.Random(seed).shuffle(listed)  # so that what the deadline leaves is a fair sample
    cases, groups, unusable, cut, notes = [], set[str](), [], 0, []
    for done, (source, entry) in enumerate(shown(listed, "Reading")):
        if time.monotonic() > deadline and len(groups) >= FEWEST_GROUPS:
            notes.append(
                f"The time limit left out {len(listed) - done:,} of {len(listed):,} rows, chosen at random. "
                "Raise --minutes to use them."
            )
            break
        try:
            corpus = Corpus(entry.read(most_documents))
        except InputError as error:
            raise InputError(f"{source.name}: {error}") from error
        if not corpus.units:
            unusable.append(entry.place)
            continue
        task = Task(corpus, Options(source.words), models, lambda progress: None)
        cases.append(Case(task, entry.references, source.name, entry.group))
        prepare(cases[-1])
        groups.add(entry.group)
        cut += entry.texts > len(corpus.documents)
    if unusable:
        named = "; ".join(unusable[:_NAMED]) + ("; and more" if len(unusable) > _NAMED else "")
        notes.append(f"Rows left out because they have no sentences: {len(unusable):,} ({named}).")
    if cut:
        notes.append(f"Rows of which only the first {most_documents} documents were used: {cut:,}.")
    return Lesson(*split(cases, seed), seed=seed, notes=notes)


def split(cases: Sequence[Case], seed: int = 0) -> tuple[list[Case], list[Case]]:
    """Those to train on, and those of a tenth of the groups."""
    require_enough(groups := sorted({case.group for case in cases}))
    held_out = set(random.Random(seed).sample(groups, len(groups) // 10))
    return [c for c in cases if c.group not in held_out], [c for c in cases if c.group in held_out]
