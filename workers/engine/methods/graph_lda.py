"""One score from three parts: local coherence, the centrality of a sentence's words, and its LDA topics.

Departures: entities are nouns matched by stem, with no coreference, and roles come from word order, with no
parser. Our choices: the parts weigh the same, and the reaches below.
"""

from collections import defaultdict

import numpy as np

from summaries.core.summary import Summary
from workers.engine.analysis.topics import unit_topics
from workers.engine.arrays import Floats
from workers.engine.corpus import Corpus
from workers.engine.scoring.bags import matrix_of
from workers.engine.scoring.entities import entities
from workers.engine.scoring.signals import likeness_to_whole, scaled
from workers.engine.selection.greedy import choose
from workers.engine.task import Task
from workers.engine.text.tagging import tagged

_SENTENCE_REACH = 5
_WORD_REACH = 2


def summarize(task: Task) -> Summary:
    return choose(task, score(task))


def score(task: Task) -> Floats:
    return np.mean([scaled(part(task.corpus)) for part in (coherence, centrality, agreement)], axis=0)


def coherence(corpus: Corpus) -> Floats:
    """A sentence's edges to those near it: each shared entity's two roles multiplied, over the distance."""
    roles = matrix_of(entities(tagged(unit.text, corpus.language_of(unit))) for unit in corpus.units)
    documents = np.array([unit.source.document for unit in corpus.units])
    degree = np.zeros(len(documents))
    for distance in range(1, min(_SENTENCE_REACH + 1, len(documents))):
        edges = roles[:-distance].multiply(roles[distance:]).sum(axis=1) / distance
        edges *= documents[:-distance] == documents[distance:]
        degree[:-distance] += edges
        degree[distance:] += edges
    return degree


def centrality(corpus: Corpus) -> Floats:
    """Its distinct words' degrees in the co-occurrence network, summed, over the root of their number."""
    neighbours: dict[str, set[str]] = defaultdict(set)
    for words in corpus.content_words:
        for place, word in enumerate(words):
            neighbours[word].update(words[max(0, place - _WORD_REACH) : place + _WORD_REACH + 1])
    return np.array(
        [
            sum(len(neighbours[word]) - 1 for word in words) / (len(words) or 1) ** 0.5
            for words in map(set, corpus.content_words)
        ]
    )


def agreement(corpus: Corpus) -> Floats:
    """The cosine of its topics with the whole text's."""
    topics = unit_topics(corpus)
    topics = topics / np.maximum(np.linalg.norm(topics, axis=1, keepdims=True), 1e-12)
    # LDA spreads a sentence with no words evenly over the topics, which would look like agreement.
    return likeness_to_whole(topics * [[bool(words)] for words in corpus.content_words], corpus)
