"""Stage one of the loop alone, with the title or the opening as pseudo-title."""

from summaries.core.summary import Summary
from summaries.core.weights import SCORER
from workers.engine.backends.checkpoints import Learned
from workers.engine.scoring.mlp import Network
from workers.engine.scoring.salience import Scorer
from workers.engine.selection.extraction import extract
from workers.engine.task import Task


def summarize(task: Task) -> Summary:
    scorer = _scorer(task)
    return Summary(extract(task, scorer, scorer.salience()))


def _scorer(task: Task) -> Scorer:
    if not any(weights.subject == SCORER for weights in task.trained):
        return Scorer(task)
    tables = Learned.of(task.weights(SCORER)).tables
    return Scorer(task, lambda name: Network.from_dict(tables[name]))
