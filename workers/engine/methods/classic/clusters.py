"""For many reports of one event: sentences close in edit distance form clusters, and a larger cluster is a
more important aspect. Each is represented by the sentence with the greatest summed similarity to the rest.

Departures: the distance is over content words, and only likely pairs are compared. Where the clusters do not
fill the budget, as in most single documents, the sentences that TextRank puts first do.
"""

from collections.abc import Sequence

import numpy as np

from summaries.core.summary import Summary
from workers.engine.common.arrays import Floats
from workers.engine.extracting.scoring.near_copies import components, similarity
from workers.engine.extracting.scoring.statistics import document_weights, scaled
from workers.engine.extracting.selection.greedy import select
from workers.engine.methods.classic import textrank
from workers.engine.preparing.corpus import Corpus
from workers.engine.preparing.task import Task

_SMALLEST = 2
_MOST_COMPARED = 50
_NO_CLUSTERS = "No sentences were alike enough to form a cluster, so these are the most central ones."


def summarize(task: Task) -> Summary:
    sizes = cluster_sizes(task.corpus)
    if not sizes.any():
        task.notes.append(_NO_CLUSTERS)
    return select(task, sizes + scaled(textrank.score(task)), kept=sizes > 0)


def cluster_sizes(corpus: Corpus) -> Floats:
    """A cluster's size at its representative, and 0 at every other sentence."""
    sizes, weights = np.zeros(len(corpus.sentences)), document_weights(corpus)
    for members in components(corpus.content_words):
        # A document that repeats itself is not a second report.
        said = {
            (corpus.sentences[row].source.document, corpus.sentences[row].terms): weights[row]
            for row in members
        }
        if len(said) >= _SMALLEST:
            sizes[_representative(members, corpus.content_words)] = sum(said.values())
    return sizes


def _representative(members: list[int], words: Sequence[Sequence[str]]) -> int:
    sample = members[:: len(members) // _MOST_COMPARED + 1]
    return max(members, key=lambda row: sum(similarity(words[row], words[other]) for other in sample))
