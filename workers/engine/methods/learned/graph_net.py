"""Scores sentences with a graph network over similar sentences.

A bidirectional LSTM reads the sentences in runs, and the mean of its states is the document vector. One graph
convolution mixes each sentence with its nearest by cosine. A feed-forward extractor scores the result, with
the document vector and the position.

Departures: pretrained sentence vectors and features replace the recurrent sentence encoder, and the writer
replaces the sentence and word decoders.
"""

from summaries.core.summary import Summary
from workers.engine.methods.learned.networks.graph_net.model import GraphNet
from workers.engine.methods.learned.networks.heads.running import summarize_with
from workers.engine.preparing.task import Task


def summarize(task: Task) -> Summary:
    return summarize_with(GraphNet, task.weights("graph-net"), task)
