"""Stage one: how much each sentence matters, given a pseudo-title."""

import numpy as np

from workers.engine.backends.interfaces import Floats
from workers.engine.corpus import Corpus
from workers.engine.task import Task

_LEAD_WORDS = 20


def first_pseudo_title(corpus: Corpus) -> str:
    """The title of the first document or, without one, its opening."""
    if corpus.documents[0].title:
        return corpus.documents[0].title
    opening, words = [], 0
    for unit in corpus.units:
        opening.append(unit.text)
        if (words := words + unit.words) >= _LEAD_WORDS:
            break
    return " ".join(opening)


def salience(task: Task, pseudo_title: str) -> Floats:
    """One positive score for each unit."""
    units, vectors = task.corpus.units, task.vectors
    centre = task.corpus.freshness**2 @ vectors
    opens_paragraph = [u.place == 0 or u.paragraph != units[u.index - 1].paragraph for u in units]
    score = (
        2.5 * (vectors @ task.embedder.embed([pseudo_title])[0])
        + 2.5 * (vectors @ centre) / np.linalg.norm(centre)
        + 1.5 / np.sqrt([1 + unit.place for unit in units])
        + 0.3 * np.array(opens_paragraph)
    )
    return np.exp(score - score.max()) * task.corpus.freshness
