"""CBOW with negative sampling (gensim), an epoch at a time, keeping the best by held-out loss.

The method weighs context by position, but gives no formula. gensim has no such weight: for each target it
draws a reach from 1 to `window` and takes the plain mean within it, so nearer words weigh more only on
average. That is also gensim's default, so this differs from plain CBOW by the part-of-speech tags alone.
"""

import math
import sys
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from gensim.models import Word2Vec

from summaries.core.errors import InputError
from workers.engine.backends.checkpoints import Checkpoint
from workers.engine.common.arrays import Floats
from workers.engine.methods.learned.networks.word_vectors.pairs import key_of, sentences_of
from workers.training.data import Example, TrainingData
from workers.training.progress import EarlyStopping, progress_bar
from workers.training.word2vec_loss import Probe

DEFAULTS = {
    "size": 100,
    "window": 5,
    "negative": 5,
    "min_count": 3,
    "vocabulary": 50_000,
    "rate": 0.05,
    "epochs": 15,
    "patience": 3,
}
PARTS = ("tags", "position")


def train(data: TrainingData) -> Checkpoint:
    settings: dict[str, Any] = {**DEFAULTS, **data.settings}
    for name in DEFAULTS:
        if not 0 < settings[name] < math.inf:
            raise InputError(f'The setting "{name}" must be above 0.')
    settings |= {part: part not in data.without for part in PARTS}
    training, held_out = (list(_keys(side, settings["tags"])) for side in (data.training, data.held_out))
    model = Word2Vec(
        sg=0,
        vector_size=settings["size"],
        window=settings["window"],
        shrink_windows=settings["position"],
        negative=settings["negative"],
        min_count=settings["min_count"],
        max_final_vocab=settings["vocabulary"],
        alpha=settings["rate"],
        seed=data.seed,
        workers=1,  # threads would update the vectors in another order at each run
    )
    model.build_vocab(training)
    vectors = _fit(model, training, held_out, settings, data)
    counts = np.array(model.wv.expandos["count"], dtype=np.int64)
    return Checkpoint(settings, {"vectors": vectors, "counts": counts}, {"words": model.wv.index_to_key})


def _keys(examples: Sequence[Example], has_tags: bool) -> Iterator[list[str]]:
    for example in progress_bar(examples, "Tagging"):
        for words in sentences_of(example.task.corpus):
            yield [sys.intern(key_of(word, has_tags)) for word in words]


def _fit(
    model: Word2Vec,
    training: list[list[str]],
    held_out: list[list[str]],
    settings: dict[str, Any],
    data: TrainingData,
) -> Floats:
    probes = [Probe(model, side, data.seed) for side in (training, held_out)] if len(model.wv) > 1 else []
    if not (probes and all(probes)):
        raise InputError(
            "There is too little text to train word vectors: a word must occur "
            f"{model.min_count} times, and the held-out rows must use such words. Add documents."
        )
    rates = np.linspace(settings["rate"], 0.0001, settings["epochs"] + 1).tolist()
    stopping = EarlyStopping(data, "word vectors", settings["patience"])
    for epoch in range(1, settings["epochs"] + 1):
        start, end = rates[epoch - 1 : epoch + 1]
        model.train(training, total_examples=len(training), epochs=1, start_alpha=start, end_alpha=end)
        if stopping.record(*(probe.loss(model) for probe in probes)):
            best = model.wv.vectors.copy()
        if stopping.should_stop(is_last=epoch == settings["epochs"]):
            break
    return best
