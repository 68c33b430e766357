"""The features of each sentence, on the scale that a model was trained with."""

import numpy as np
from numpy.typing import NDArray

from workers.engine.extracting.scoring import sentence_features
from workers.engine.extracting.scoring.grams import GramTable
from workers.engine.extracting.scoring.salience import first_pseudo_title
from workers.engine.extracting.scoring.scale import Features, Scale
from workers.engine.preparing.task import Task

_FARTHEST = 4  # standard deviations: a rare flag would otherwise outweigh all the rest


def features_of(task: Task) -> Features:
    corpus, table, title = task.corpus, GramTable(task.corpus), first_pseudo_title(task.corpus)
    [title_vector] = task.embedder.embed([title])
    return {
        **sentence_features.standing(corpus, table, task.vectors),
        **sentence_features.fit_to_title(corpus, table, task.vectors, title, title_vector),
    }


def standardized(features: Features, scale: Scale) -> NDArray[np.float32]:
    return scale(features).clip(-_FARTHEST, _FARTHEST).astype(np.float32)
