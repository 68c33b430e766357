"""The last sentences. Departure: several documents take turns, so that the last is not the only one."""

from summaries.core.summary import Summary
from workers.engine.extracting.selection.greedy import take_from_end
from workers.engine.preparing.task import Task


def summarize(task: Task) -> Summary:
    return take_from_end(task, task.corpus.sentences[::-1])
