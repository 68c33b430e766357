"""What makes one summary better than another: the wording it is expected to share with a person's."""

from collections import Counter
from collections.abc import Sequence

from workers.engine.backends.interfaces import Floats
from workers.engine.corpus import Corpus
from workers.engine.text.terms import pairs_of


def grams_of(terms: Sequence[str]) -> list[str]:
    return [*terms, *pairs_of(terms)]


def expected_counts(corpus: Corpus, salience: Floats, budget: int) -> dict[str, float]:
    """How often each term and pair of terms should appear in a summary of this length."""
    weights = salience**2
    total = sum(weights[unit.index] * len(unit.terms) for unit in corpus.units) or 1.0
    expected: dict[str, float] = Counter()  # type: ignore[assignment]
    for unit in corpus.units:
        for gram in grams_of(unit.terms):
            expected[gram] += float(weights[unit.index] * budget / total)
    return expected
