"""Training targets for the salience model, from the reference summaries."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.special import softmax

from workers.engine.common.arrays import Floats
from workers.engine.preparing.corpus import Corpus
from workers.engine.text.terms import grams_of, terms_of

_SHARPNESS = 1.5


def sentence_shares(corpus: Corpus, references: Sequence[str]) -> Floats:
    """Most weight goes to the sentences that share most wording with the references, for their length."""
    wanted = [Counter(grams_of(terms_of(reference))) for reference in references]
    overlap = np.array(
        [
            sum((Counter(grams_of(sentence.terms)) & grams).total() for grams in wanted)
            / (len(sentence.terms) + 12)
            for sentence in corpus.sentences
        ]
    )
    # Capped, so that one sentence copied into a reference does not take all the weight.
    return softmax(_SHARPNESS * np.minimum((overlap - overlap.mean()) / (overlap.std() + 1e-9), 3))


def gram_rates(grams: Sequence[str], references: Sequence[str]) -> Floats:
    """Each gram's rate in the references: its count divided by their number of terms."""
    terms = [terms_of(reference) for reference in references]
    uses = Counter(gram for found in terms for gram in grams_of(found))
    return np.array([uses[gram] for gram in grams]) / max(1, sum(map(len, terms)))
