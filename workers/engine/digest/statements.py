"""Every source sentence in a form that can be compared with a summary's, indexed by its words."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from summaries.core.summary import Source, SummarySentence
from workers.engine.common.arrays import Floats
from workers.engine.common.cached import cached_property
from workers.engine.digest.figures import TypedFigure, figures_in
from workers.engine.digest.reprints import Reprints
from workers.engine.digest.wording import names_in
from workers.engine.preparing.corpus import Corpus, SourceSentence
from workers.engine.text.tagging import words_of

OPENING = 2  # sentences, in which a document says what it is about


@dataclass(frozen=True)
class Statement:
    text: str
    terms: frozenset[str]
    sentence: SourceSentence  # the source sentence that it is, or mainly stands for

    @cached_property
    def figures(self) -> list[TypedFigure]:
        return figures_in(self.text)

    @cached_property
    def names(self) -> frozenset[str]:
        return names_in(self.text, self.sentence.language)

    @property
    def document(self) -> int:
        return self.sentence.source.document

    @property
    def is_rewrite(self) -> bool:
        return self.text != self.sentence.tidied

    def gives(self, figure: TypedFigure) -> bool:
        return not all(map(figure.differs_from, self.figures))

    def reworded(self, text: str) -> "Statement":
        words = words_of(text, self.sentence.language)
        return Statement(text, _comparable(word.term for word in words if not word.is_stop), self.sentence)


class Statements:
    def __init__(self, corpus: Corpus, reprints: Reprints) -> None:
        self.corpus, self.reprints = corpus, reprints
        self.all = [
            Statement(sentence.tidied, _comparable(words), sentence)
            for sentence, words in zip(corpus.sentences, corpus.content_words, strict=True)
        ]
        self.documents = np.array([statement.document for statement in self.all])
        holders = defaultdict(list)
        for index, statement in enumerate(self.all):
            for term in statement.terms:
                holders[term].append(index)
        self._holders = {term: np.array(indices, np.int32) for term, indices in holders.items()}

    @cached_property
    def with_figures(self) -> NDArray[np.bool_]:
        return np.array([bool(statement.figures) for statement in self.all])

    def of(self, sentence: SummarySentence) -> Statement:
        cited = self.cited(sentence)
        if sentence.text == cited[0].sentence.text:
            return cited[0]
        terms = cited[0].reworded(sentence.text).terms
        return Statement(
            sentence.text, terms, max(cited, key=lambda source: len(source.terms & terms)).sentence
        )

    def is_prose(self, sentence: SummarySentence) -> bool:
        """False for the headings and tables of an input that comes back unchanged."""
        source = sentence.sources[0]
        within = self.corpus.sentence_at(source).source
        return within.document == source.document and within.start <= source.start < within.end

    def is_row(self, statement: Statement) -> bool:
        return self.corpus.documents[statement.document].holds_comments

    def cited(self, sentence: SummarySentence) -> list[Statement]:
        return [self.all[self.corpus.sentence_at(source).index] for source in sentence.sources]

    def opening(self, position: int) -> list[Statement]:
        return [self.all[sentence.index] for sentence in self.reprints.sentences[position][:OPENING]]

    def source_id(self, source: Source) -> tuple[int, str]:
        """A key for counting sources: a document and its reprints are one, and each table row is one."""
        document = self.corpus.documents[source.document]
        row = document.place_at(source.start) if document.holds_comments else ""
        return self.reprints.original[source.document], row

    def weight(self, term: str) -> float:
        """A damped IDF. Full IDF would discount the very terms that many sources repeat."""
        return math.sqrt(math.log(2 + len(self.all) / (1 + len(self._holders.get(term, ())))))

    def mentions(self, position: int, terms: Iterable[str]) -> bool:
        """Whether the document has any of these terms."""
        return any(position in self.documents[self._holders[term]] for term in terms if term in self._holders)

    def shares(self, statement: Statement) -> Floats:
        """For each sentence, the weighted share of the statement's terms that it holds."""
        shares = np.zeros(len(self.all))
        for term in sorted(statement.terms & self._holders.keys()):
            shares[self._holders[term]] += self.weight(term)
        return shares / (sum(map(self.weight, sorted(statement.terms))) or 1)


def _comparable(terms: Iterable[str]) -> frozenset[str]:
    """Numbers are compared by value instead."""
    return frozenset(term for term in terms if not term.isdigit())
