"""The first sentences."""

from summaries.core.summary import Summary
from workers.engine.selection.budget import shorten, take_in_order
from workers.engine.task import Task


def summarize(task: Task) -> Summary:
    units, budget = task.corpus.distinct, task.options.words
    taken = take_in_order((unit.copied() for unit in units), budget)
    return Summary(tuple(taken or [shorten(task.corpus, units[0], budget)]))
