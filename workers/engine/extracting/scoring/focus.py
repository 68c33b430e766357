"""Steers a summary towards the user's question or topic."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from workers.engine.common.arrays import Floats
from workers.engine.extracting.scoring.grams import GramTable
from workers.engine.extracting.scoring.retrieval import retrieve
from workers.engine.preparing.context import Context
from workers.engine.preparing.plan import steered
from workers.engine.preparing.task import Task

_FOCUS_SHARE = 0.5


@dataclass(frozen=True)
class Focus:
    relevance: Floats  # for each sentence
    table: GramTable
    lengths: Floats

    def steer(self, salience: Floats) -> Floats:
        return steered(salience, self.relevance)

    def steer_rates(self, rates: Floats, grams: Sequence[str], salience: Floats) -> Floats:
        on_topic = salience @ self.table.counts(grams) / (salience @ self.lengths + 1e-12)
        return (1 - _FOCUS_SHARE) * rates + _FOCUS_SHARE * on_topic


def find_focus(task: Task, table: GramTable) -> Focus | None:
    """None if there is no focus, or if nothing in the input matches it."""
    if not task.options.focus:
        return None
    found = retrieve(task, Context(task), task.options.focus)
    lengths = np.array([len(sentence.terms) for sentence in task.corpus.sentences], dtype=float)
    return None if found.is_unrelated else Focus(found.relevance, table, lengths)
