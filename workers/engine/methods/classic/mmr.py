"""Relevance less redundancy, greedily: maximal marginal relevance (Carbonell and Goldstein, 1998).

Departures: the whole text stands for the query, and similarity is the cosine of sentence vectors.
"""

from summaries.core.summary import Summary
from workers.engine.common.arrays import Floats
from workers.engine.extracting.scoring.statistics import centroid_similarity
from workers.engine.extracting.selection.greedy import select
from workers.engine.methods.learned.networks.word_vectors.sentences import trained_vectors
from workers.engine.preparing.task import Task

RELEVANCE = 0.7  # the paper's lambda


def summarize(task: Task) -> Summary:
    vectors = trained_vectors(task)
    return select(task, RELEVANCE * score(task, vectors), redundancy=1 - RELEVANCE, vectors=vectors)


def score(task: Task, vectors: Floats | None = None) -> Floats:
    return centroid_similarity(task.vectors if vectors is None else vectors, task.corpus)
