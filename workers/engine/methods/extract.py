"""Stage one of the loop alone, with the title or the opening as pseudo-title."""

from summaries.core.summary import Summary
from workers.engine.selection.extraction import extract
from workers.engine.selection.objective import expected_counts
from workers.engine.selection.salience import first_pseudo_title, salience
from workers.engine.task import Task


def summarize(task: Task) -> Summary:
    corpus, budget = task.corpus, task.options.words
    scores = salience(task, first_pseudo_title(corpus))
    return Summary(extract(corpus, scores, expected_counts(corpus, scores, budget), budget))
