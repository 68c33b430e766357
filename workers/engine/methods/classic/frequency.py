"""A sentence scores the counts of its words, stop words apart. Those above the mean score are kept.

Departure: the budget sets the length. The best of the kept sentences fill it, and others only if they cannot.
"""

from collections import Counter

from summaries.core.summary import Summary
from workers.engine.common.arrays import Floats, matrix_of
from workers.engine.extracting.scoring.statistics import document_weights
from workers.engine.extracting.selection.greedy import select
from workers.engine.preparing.task import Task


def summarize(task: Task) -> Summary:
    scores = score(task)
    return select(task, scores, kept=scores > scores.mean())


def score(task: Task) -> Floats:
    counts = matrix_of(map(Counter, task.corpus.content_words))
    return counts @ (document_weights(task.corpus) @ counts)
