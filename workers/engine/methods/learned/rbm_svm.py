"""An SVM over compressed features; the summary grows by score per word. docs/training.md has the design."""

import numpy as np

from summaries.core.summary import Summary
from workers.engine.backends.checkpoints import Checkpoint
from workers.engine.extracting.scoring.scale import Scale
from workers.engine.extracting.selection.greedy import select
from workers.engine.methods.learned.networks.heads.features import features_of, standardized
from workers.engine.methods.learned.networks.rbm_svm.model import compressed, margins
from workers.engine.preparing.task import Task

_SHARPNESS = 2  # scales an SVM margin into log odds
_LEAST_COST = 15  # words: a floor, or tiny sentences would win on score per word


def summarize(task: Task) -> Summary:
    checkpoint = Checkpoint.of(task.weights("rbm-svm"))
    rows = standardized(features_of(task), Scale(**checkpoint.tables["features"]))
    codes = compressed(rows, checkpoint.arrays)
    odds = np.exp(_SHARPNESS * margins(codes, checkpoint.arrays))
    return select(
        task, odds / np.maximum([sentence.words for sentence in task.corpus.sentences], _LEAST_COST)
    )
