"""Which sentences hold which grams. A gram is a term or a pair of neighbouring terms."""

from collections import Counter
from collections.abc import Sequence

from scipy import sparse

from workers.engine.common.arrays import matrix_of
from workers.engine.preparing.corpus import Corpus
from workers.engine.text.commonness import commonness, information
from workers.engine.text.terms import grams_of


class GramTable:
    def __init__(self, corpus: Corpus) -> None:
        self._languages = {document.language for document in corpus.documents}
        self._columns: dict[str, int] = {"": 0}  # an empty column, for grams that the source lacks
        counts = (Counter(grams_of(sentence.terms)) for sentence in corpus.sentences)
        self._counts = matrix_of(counts, self._columns).tocsc()
        self.terms = [gram for gram in self._columns if gram and " " not in gram]

    def counts(self, grams: Sequence[str]) -> sparse.csc_array:
        """One row for each sentence, one column for each of these grams."""
        return self._counts[:, [self._columns.get(gram, 0) for gram in grams]]

    def commonness(self, term: str) -> float:
        return commonness(term, self._languages)

    def information(self, term: str) -> float:
        return information(term, self._languages)
