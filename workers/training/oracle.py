"""Greedy oracle labels: the sentences that best match the reference summaries."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from workers.engine.preparing.corpus import Corpus
from workers.engine.text.terms import grams_of, terms_of


def oracle_labels(corpus: Corpus, references: Sequence[str]) -> NDArray[np.bool_]:
    """Adds the sentence that most raises the F1 of words and word pairs, until none does."""
    wanted: Counter[str] = Counter()
    for reference in references:
        wanted.update(grams_of(terms_of(reference)))
    grams = [Counter(grams_of(sentence.terms)) for sentence in corpus.sentences]
    sizes = np.array([found.total() for found in grams])
    useful = [found & wanted for found in grams]
    missing = {gram: count / len(references) for gram, count in wanted.items()}
    labels = np.zeros(len(grams), dtype=bool)
    matched, length, best = 0.0, sum(missing.values()), 0.0
    while not labels.all():
        gains = np.array([sum(min(n, missing[gram]) for gram, n in found.items()) for found in useful])
        scores = np.where(labels, 0, (matched + gains) / np.maximum(length + sizes, 1))
        if scores[row := int(scores.argmax())] <= best:
            break
        labels[row], best, matched, length = True, scores[row], matched + gains[row], length + sizes[row]
        for gram, count in useful[row].items():
            missing[gram] = max(0, missing[gram] - count)
    return labels
