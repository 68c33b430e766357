"""A trained transformer over a text's topics and sentences.

A variational autoencoder over the bag of words gives the text's topics. One transformer layer reads them with
each run of sentences and scores the sentences, and one loss trains both. The vocabulary holds only single
stems that occur in three training rows or more, so the weights carry no other text.

Departures: the original generates text, where this scores sentences and can feed the writer. The sentence
encoder is frozen, and the features are added to its vectors.
"""

from summaries.core.summary import Summary
from workers.engine.methods.learned.networks.heads.running import summarize_with
from workers.engine.methods.learned.networks.topic_bert.model import TopicBert
from workers.engine.preparing.task import Task


def summarize(task: Task) -> Summary:
    return summarize_with(TopicBert, task.weights("topic-bert"), task)
