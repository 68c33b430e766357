"""Stage one of the loop alone, with the title or the opening as pseudo-title."""

from summaries.core.summary import Summary
from workers.engine.scoring.scorer import Scorer
from workers.engine.selection.extraction import extract
from workers.engine.task import Task


def summarize(task: Task) -> Summary:
    scorer = Scorer(task)
    return Summary(extract(task, scorer, scorer.salience()))
