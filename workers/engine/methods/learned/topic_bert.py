"""A trained transformer over a text's topics and sentences. docs/training.md has the design."""

from summaries.core.summary import Summary
from workers.engine.methods.learned.networks.heads.running import summarize_with
from workers.engine.methods.learned.networks.topic_bert.model import TopicBert
from workers.engine.preparing.task import Task


def summarize(task: Task) -> Summary:
    return summarize_with(TopicBert, task.weights("topic-bert"), task)
