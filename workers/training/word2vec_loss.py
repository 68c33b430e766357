"""The loss of negative sampling on fixed examples. gensim reports one only for text that it trains on."""

from collections.abc import Sequence

import numpy as np
from gensim.models import Word2Vec
from scipy import sparse

_MOST_EXAMPLES = 20_000


class Probe:
    """Contexts, targets and noise words, drawn once as gensim draws them, so that epochs can be compared."""

    def __init__(self, model: Word2Vec, sentences: Sequence[Sequence[str]], seed: int) -> None:
        random, index = np.random.default_rng(seed), model.wv.key_to_index
        chance_kept = model.wv.expandos["sample_int"] / 2**32
        targets: list[int] = []
        contexts: list[list[int]] = []
        for sentence in random.permutation(len(sentences)):
            rows = [index[key] for key in sentences[sentence] if key in index]
            rows = [row for row in rows if random.random() < chance_kept[row]]
            for place, row in enumerate(rows if len(rows) > 1 else ()):
                reach = int(random.integers(model.window)) + 1 if model.shrink_windows else model.window
                targets.append(row)
                contexts.append(rows[max(0, place - reach) : place] + rows[place + 1 : place + 1 + reach])
            if len(targets) >= _MOST_EXAMPLES:
                break
        sizes = np.array([len(context) for context in contexts], dtype=np.int64)
        columns = np.array([row for context in contexts for row in context], dtype=np.int64)
        self._means = sparse.csr_array(
            (np.repeat(1 / sizes, sizes), columns, np.cumsum([0, *sizes])), shape=(len(targets), len(index))
        )
        self._targets = np.array(targets, dtype=np.int64)
        draws = random.integers(model.cum_table[-1], size=(model.negative, len(targets)))
        self._noise = np.searchsorted(model.cum_table, draws)

    def __len__(self) -> int:
        return len(self._targets)

    def loss(self, model: Word2Vec) -> float:
        """The mean loss per target word."""
        hidden = self._means @ model.wv.vectors
        losses = np.logaddexp(0, -(hidden * model.syn1neg[self._targets]).sum(axis=1))
        for noise in self._noise:
            losses += np.logaddexp(0, (hidden * model.syn1neg[noise]).sum(axis=1)) * (noise != self._targets)
        return float(losses.mean())
