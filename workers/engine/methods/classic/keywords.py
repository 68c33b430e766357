"""Sentences ranked only by the keywords that they hold, as the word graph scores them.

Our choices: the best 20 words are the keywords, and one counts once in a sentence.
"""

from heapq import nlargest

import numpy as np

from summaries.core.summary import Summary
from workers.engine.analysis.keywords import keyword_scores
from workers.engine.common.arrays import Floats
from workers.engine.extracting.selection.greedy import select
from workers.engine.preparing.task import Task

_KEYWORDS = 20


def summarize(task: Task) -> Summary:
    return select(task, score(task))


def score(task: Task) -> Floats:
    best = nlargest(_KEYWORDS, keyword_scores(task.corpus).items(), key=lambda item: item[1])
    return np.array(
        [
            sum(worth for term, worth in best if term in words)
            for words in map(set, task.corpus.content_words)
        ],
        dtype=float,
    )
