"""A corpus's embeddings: those that its documents brought, and new ones, which are reported to be kept."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from summaries.core.document import Embeddings
from summaries.core.request import Progress, Reporter
from workers.engine.backends.interfaces import Embedder
from workers.engine.common.arrays import Floats
from workers.engine.preparing.corpus import Corpus, SourceSentence

_BETWEEN_REPORTS = 512
_START, _NUMBER = "<u4", "<f2"
_STAGE = "Weighing sentences"


def sentence_vectors(corpus: Corpus, embedder: Embedder, label: str, report: Reporter) -> Floats:
    known = {
        (position, start): vector
        for position, document in enumerate(corpus.documents)
        for kept in document.embeddings
        if kept.embedder == label
        for start, vector in _rows(kept)
    }
    missing = [one for one in corpus.sentences if _place(one) not in known]
    report(Progress(_STAGE))
    for done in range(0, len(missing), _BETWEEN_REPORTS):
        batch = missing[done : done + _BETWEEN_REPORTS]
        # Rounded as they are stored, so that a second summary is the same as the first.
        known.update(
            zip(map(_place, batch), embedder.embed([one.text for one in batch]).astype(_NUMBER), strict=True)
        )
        new = []
        for position, own in groupby(map(_place, batch), key=lambda place: place[0]):
            places = list(own)
            starts, vectors = np.array(places, _START)[:, 1], np.array([known[place] for place in places])
            new.append((position, Embeddings(label, starts.tobytes(), vectors.tobytes())))
        share = (done + len(batch)) / len(missing)
        report(Progress(_STAGE + (f" ({share:.0%})" if share < 1 else ""), embeddings=tuple(new)))
    rounded = np.array([known[_place(one)] for one in corpus.sentences], np.float32)
    return rounded / np.linalg.norm(rounded, axis=1, keepdims=True)


def _place(sentence: SourceSentence) -> tuple[int, int]:
    return sentence.source.document, sentence.source.start


def _rows(kept: Embeddings) -> Iterator[tuple[int, Floats]]:
    starts = np.frombuffer(kept.starts, _START).tolist()
    return zip(starts, np.frombuffer(kept.vectors, _NUMBER).reshape(len(starts), -1), strict=True)
