"""Stage one of the loop alone, with the title or the opening as pseudo-title."""

from summaries.core.summary import Summary
from summaries.core.weights import EXTRACT
from workers.engine.backends.checkpoints import Checkpoint
from workers.engine.extracting.scoring.mlp import MLP
from workers.engine.extracting.scoring.salience import SalienceModel
from workers.engine.extracting.selection.extraction import extract
from workers.engine.preparing.task import Task


def summarize(task: Task) -> Summary:
    model = _model(task)
    return Summary(extract(task, model, model.salience()), key_points=model.key_points())


def _model(task: Task) -> SalienceModel:
    if not any(weights.subject == EXTRACT for weights in task.trained):
        return SalienceModel(task)
    tables = Checkpoint.of(task.weights(EXTRACT)).tables
    return SalienceModel(task, lambda name: MLP.from_dict(tables[name]))
