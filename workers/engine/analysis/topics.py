"""Topics by latent Dirichlet allocation (gensim), seeded, and fitted on a bounded sample of passages."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from gensim.models import LdaModel

from workers.engine.analysis.sampling import spread
from workers.engine.common.arrays import Floats, matrix_of
from workers.engine.preparing.corpus import Corpus

_MOST_TOPICS = 6
_MOST_TERMS = 3_000
_MOST_FITTED_WORDS = 20_000
_PASSAGES_WANTED = 30
_LONGEST_PASSAGE = 80  # content words
_PASSES = 8
_SMOOTHING = 0.1


class TopicModel(NamedTuple):
    terms: list[str]
    term_shares: Floats  # topics x terms; each row sums to 1
    sentence_shares: Floats  # sentences x topics; each row sums to 1


def sentence_topics(corpus: Corpus) -> Floats:
    """Sentences x topics. Each row sums to 1, and is even for a sentence with no recurring word."""
    return fit_topics(corpus.content_words).sentence_shares


def fit_topics(sentences: Sequence[Sequence[str]]) -> TopicModel:
    counts = Counter(term for sentence in sentences for term in sentence)
    terms = [term for term, count in counts.most_common(_MOST_TERMS) if count > 1]
    if not terms:
        return TopicModel([], np.ones((1, 0)), np.ones((len(sentences), 1)))
    index = {term: position for position, term in enumerate(terms)}
    known = [[index[term] for term in sentence if term in index] for sentence in sentences]
    passages = spread(_passages(known), len, _MOST_FITTED_WORDS)
    model = LdaModel(
        [sorted(Counter(passage).items()) for passage in passages],
        num_topics=int(np.clip(round(len(passages) ** 0.5 / 1.5), 2, _MOST_TOPICS)),
        id2word=dict(enumerate(terms)),
        passes=_PASSES,
        update_every=0,
        eval_every=None,
        random_state=0,
        dtype=np.float64,
    )
    term_shares = model.get_topics()
    # Each word votes for its topics. gensim's own inference takes a millisecond a sentence.
    uses = matrix_of(map(Counter, known), {number: number for number in index.values()})
    votes = uses @ (term_shares / term_shares.sum(axis=0)).T + _SMOOTHING
    return TopicModel(terms, term_shares, votes / votes.sum(axis=1, keepdims=True))


def _passages(sentences: Sequence[list[int]]) -> list[list[int]]:
    """Neighbouring sentences joined, since one alone says little about which words go together."""
    size = min(_LONGEST_PASSAGE, sum(map(len, sentences)) / _PASSAGES_WANTED)
    passages: list[list[int]] = [[]]
    for sentence in filter(None, sentences):
        if len(passages[-1]) >= size:
            passages.append([])
        passages[-1] += sentence
    return passages
