"""One score from three parts: local coherence, the centrality of a sentence's words, and its LDA topics.

Departures: entities are nouns matched by stem, with no coreference, and roles come from word order, with no
parser. Our choices: the parts weigh the same, and the reaches below.
"""

from collections import defaultdict

import numpy as np

from summaries.core.summary import Summary
from workers.engine.analysis.topics import sentence_topics
from workers.engine.common.arrays import Floats, matrix_of, normalized
from workers.engine.extracting.scoring.entities import entities
from workers.engine.extracting.scoring.statistics import centroid_similarity, scaled
from workers.engine.extracting.selection.greedy import select
from workers.engine.preparing.corpus import Corpus
from workers.engine.preparing.task import Task
from workers.engine.text.tagging import tagged

_SENTENCE_REACH = 5
_WORD_REACH = 2


def summarize(task: Task) -> Summary:
    return select(task, score(task))


def score(task: Task) -> Floats:
    return np.mean([scaled(part(task.corpus)) for part in (coherence, centrality, agreement)], axis=0)


def coherence(corpus: Corpus) -> Floats:
    """Each sentence's degree in the entity graph: shared entities' role weights, divided by distance."""
    roles = matrix_of(entities(tagged(sentence.text, sentence.language)) for sentence in corpus.sentences)
    documents = np.array([sentence.source.document for sentence in corpus.sentences])
    degree = np.zeros(len(documents))
    for distance in range(1, min(_SENTENCE_REACH + 1, len(documents))):
        edges = roles[:-distance].multiply(roles[distance:]).sum(axis=1) / distance
        edges *= documents[:-distance] == documents[distance:]
        degree[:-distance] += edges
        degree[distance:] += edges
    return degree


def centrality(corpus: Corpus) -> Floats:
    """For each sentence, the sum of its words' co-occurrence degrees, over the root of their number."""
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
    """The cosine between each sentence's topic mixture and the whole text's."""
    topics = normalized(sentence_topics(corpus))
    # LDA spreads a sentence with no words evenly over the topics, which would look like agreement.
    return centroid_similarity(topics * [[bool(words)] for words in corpus.content_words], corpus)
