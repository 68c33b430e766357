"""Steers a summary towards the user's question or topic."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from workers.engine.arrays import Floats
from workers.engine.scoring.grams import GramTable
from workers.engine.task import Task
from workers.engine.text.terms import terms_of

# Relevance thresholds. An unrelated focus seldom reaches the higher, but a vague one may miss it too.
_NOTHING_BELOW = 0.21
_LITTLE_BELOW = 0.35
_WORDS_WEIGHT = 0.3
_SHARPNESS = 11
_FOCUS_SHARE = 0.5


@dataclass(frozen=True)
class Focus:
    relevance: Floats  # for each sentence
    table: GramTable
    lengths: Floats

    def steer(self, salience: Floats) -> Floats:
        return softmax(0.5 * np.log(salience + 1e-12) + _SHARPNESS * self.relevance)

    def steer_rates(self, rates: Floats, grams: Sequence[str], steered: Floats) -> Floats:
        on_topic = steered @ self.table.counts(grams) / (steered @ self.lengths + 1e-12)
        return (1 - _FOCUS_SHARE) * rates + _FOCUS_SHARE * on_topic


def relevance_to(text: str, task: Task, table: GramTable) -> Floats:
    """Each sentence's cosine with the focus, plus a bonus for shared rare words, as names embed poorly."""
    terms = sorted(set(terms_of(text)))
    weights = np.array([table.information(term) for term in terms])
    held = table.counts(terms).sign() @ weights / max(weights.sum(), 0.5)
    return task.vectors @ task.embedder.embed([text])[0] + _WORDS_WEIGHT * held**2


def find_focus(task: Task, table: GramTable) -> Focus | None:
    """None if there is no focus, or if nothing in the input matches it, which adds a note."""
    if not (text := task.options.focus):
        return None
    relevance = relevance_to(text, task, table)
    if relevance.max() < _NOTHING_BELOW:
        task.notes.append(f"Nothing on “{text}” was found in the text, so this is a general summary.")
        return None
    if relevance.max() < _LITTLE_BELOW:
        task.notes.append(f"The text has little or nothing on “{text}”. The summary has what is nearest.")
    return Focus(
        relevance, table, np.array([len(sentence.terms) for sentence in task.corpus.sentences], dtype=float)
    )
