"""Groups of sentences that are close in edit distance, found without comparing every pair."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from rapidfuzz.distance import Indel
from scipy.cluster.hierarchy import DisjointSet

_CLOSE = 0.4
_FEWEST_WORDS = 3  # shorter sentences would match by chance
_KEYS = 6
_LOOKS_BACK = 10


def similarity(first: Sequence[str], second: Sequence[str]) -> float:
    """1 minus the normalized insert-and-delete distance between two lists of words."""
    return Indel.normalized_similarity(first, second)


def components(sentences: Sequence[Sequence[str]]) -> list[list[int]]:
    """Clusters of near-copies. A sentence is compared only with recent ones that share a rare word."""
    counts = Counter(word for words in sentences for word in set(words))
    holders: dict[str, list[int]] = defaultdict(list)
    groups = DisjointSet(range(len(sentences)))
    for row, words in enumerate(sentences):
        if len(words) < _FEWEST_WORDS:
            continue
        keys = sorted({word for word in words if counts[word] > 1}, key=lambda word: (counts[word], word))
        for other in {other for key in keys[:_KEYS] for other in holders[key][-_LOOKS_BACK:]}:
            if similarity(words, sentences[other]) >= _CLOSE:
                groups.merge(row, other)
        for key in keys:
            holders[key].append(row)
    return sorted(sorted(group) for group in groups.subsets())
