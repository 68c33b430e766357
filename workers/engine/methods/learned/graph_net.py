"""Scores sentences with a graph network over similar sentences. docs/training.md has the design."""

from summaries.core.summary import Summary
from workers.engine.methods.learned.networks.graph_net.model import GraphNet
from workers.engine.methods.learned.networks.heads.running import summarize_with
from workers.engine.preparing.task import Task


def summarize(task: Task) -> Summary:
    return summarize_with(GraphNet, task.weights("graph-net"), task)
