"""An SVM over compressed features; the summary grows by score per word. docs/learned.md has the design."""

import numpy as np

from summaries.core.summary import Summary
from workers.engine.backends.checkpoints import Learned
from workers.engine.networks.heads.features import Scale, features_of
from workers.engine.networks.rbm_svm.model import compressed, margins
from workers.engine.selection.greedy import choose
from workers.engine.task import Task

_SHARPNESS = 2  # makes odds of a margin
_LEAST_COST = 15  # in words, or scraps would win on their shortness


def summarize(task: Task) -> Summary:
    learned = Learned.of(task.weights("rbm-svm"))
    codes = compressed(Scale.of(learned)(features_of(task)), learned.arrays)
    odds = np.exp(_SHARPNESS * margins(codes, learned.arrays))
    return choose(task, odds / np.maximum([unit.words for unit in task.corpus.units], _LEAST_COST))
