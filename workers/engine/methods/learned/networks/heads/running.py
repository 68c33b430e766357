"""From a trained head to a summary."""

import torch

from summaries.core.summary import Summary
from summaries.core.weights import Weights
from workers.engine.backends.checkpoints import Checkpoint
from workers.engine.extracting.selection.greedy import select
from workers.engine.methods.learned.networks.heads.features import features_of
from workers.engine.methods.learned.networks.heads.head import Head
from workers.engine.preparing.task import Task
from workers.engine.writing.seq2seq.round import rewrite_salient

MUTED = (
    "This model was trained on another language's sentence vectors, so it judged these sentences by their "
    "place, wording and likeness to each other, and not by their subject."
)


def summarize_with(kind: type[Head], weights: Weights, task: Task) -> Summary:
    checkpoint = Checkpoint.of(weights)
    # Another job may be loading a model, which changes torch's default precision for a moment.
    head = kind(checkpoint.settings, checkpoint.tables).float().eval()
    head.load_state_dict({name: torch.tensor(array) for name, array in checkpoint.arrays.items()})
    inputs = head.read(task, features_of(task))
    if inputs.vectors is None:
        task.notes.append(MUTED)
    with torch.no_grad():
        logits, _ = head(inputs)
    salience = logits.double().softmax(0).numpy()
    extracted = select(task, salience)
    return rewrite_salient(task, salience, extracted) if task.options.rewrite else extracted
