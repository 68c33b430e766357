"""MMR whose relevance joins keywords, position and similarity to the whole text.

Our choices: the three weigh the same, and position is 1 over the root of the sentence's number. It is left
out of subtitles and rows of comments, where coming first means nothing.
"""

import numpy as np

from summaries.core.summary import Summary
from workers.engine.common.arrays import Floats
from workers.engine.extracting.scoring.statistics import scaled
from workers.engine.extracting.selection.greedy import select
from workers.engine.methods.classic import keywords, mmr
from workers.engine.methods.learned.networks.word_vectors.sentences import trained_vectors
from workers.engine.preparing.task import Task


def summarize(task: Task) -> Summary:
    vectors = trained_vectors(task)
    return select(task, mmr.RELEVANCE * score(task, vectors), redundancy=1 - mmr.RELEVANCE, vectors=vectors)


def score(task: Task, vectors: Floats | None = None) -> Floats:
    return (scaled(keywords.score(task)) + _position(task) + scaled(mmr.score(task, vectors))) / 3


def _position(task: Task) -> Floats:
    is_stream = [bool(document.times) or document.holds_comments for document in task.corpus.documents]
    return np.array(
        [
            0.0 if sentence.speaker or is_stream[sentence.source.document] else (sentence.place + 1) ** -0.5
            for sentence in task.corpus.sentences
        ]
    )
