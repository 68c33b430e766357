"""A sentence weighs the TF-IDF of its distinct words.

Departures: there is no outside collection, so TF is a word's count in the whole input and IDF is taken over
its sentences. The sum is divided by the root of the sentence's length, or the longest would always win.
"""

from collections import Counter

import numpy as np

from summaries.core.summary import Summary
from workers.engine.common.arrays import Floats, matrix_of
from workers.engine.extracting.scoring.statistics import document_weights, inverse_frequency
from workers.engine.extracting.selection.greedy import select
from workers.engine.preparing.task import Task


def summarize(task: Task) -> Summary:
    return select(task, score(task))


def score(task: Task) -> Floats:
    counts = matrix_of(map(Counter, task.corpus.content_words))
    held = counts.sign()
    weights = (document_weights(task.corpus) @ counts) * inverse_frequency(held)
    return held @ weights / np.sqrt([sentence.words for sentence in task.corpus.sentences])
