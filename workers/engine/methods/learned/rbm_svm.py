"""An SVM over compressed features; the summary grows by score per word.

Each group of features is reduced to its principal components. Two stacked restricted Boltzmann machines, one
Gaussian and one binary, compress those, and an SVM with a Gaussian kernel scores each sentence. In the loss
plot an RBM's training loss lies above its held-out loss, because only training samples the hidden units.

Departure: the original also uses similarity to a query. Training pairs have no queries, so the title stands
in, and the method follows no focus.
"""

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
