"""Every source sentence in a form that can be compared with a summary's."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from summaries.core.summary import Source, SummarySentence
from workers.engine.cached import cached_property
from workers.engine.corpus import Corpus, SourceSentence
from workers.engine.digest.quantities import Quantity, quantities_in, values_in
from workers.engine.digest.reprints import Reprints
from workers.engine.digest.wording import names_in
from workers.engine.text.tagging import words_of
from workers.engine.text.terms import terms_of

OPENING = 3  # sentences, in which a report gives its main facts
_SYNONYMS = (
    "killed dead died death deaths fatalities toll 死亡 遇难 丧生 身亡",
    "injured wounded hurt injuries injuring 受伤",
    "earthquake quake",
    "homes houses",
    "struck hit",
    "missing 失踪 失联",
)
_SAME = {
    term: group.split()[0]
    for group in _SYNONYMS
    for word in group.split()
    for term in (terms_of(word) if word.isascii() else [word])
}
_EMPTY = frozenset(terms_of("said says told according reported people")) | {"表示", "报道", "记者"}


@dataclass(frozen=True)
class Statement:
    text: str
    terms: frozenset[str]
    sentence: SourceSentence  # the source sentence that it is, or mainly stands for

    @cached_property
    def quantities(self) -> list[Quantity]:
        return quantities_in(self.text)

    @cached_property
    def numbers(self) -> frozenset[Decimal]:
        return values_in(self.text)

    @cached_property
    def names(self) -> frozenset[str]:
        return names_in(self.text)

    @property
    def document(self) -> int:
        return self.sentence.source.document


class Statements:
    def __init__(self, corpus: Corpus, reprints: Reprints) -> None:
        self.corpus, self.reprints = corpus, reprints
        self.all = [
            Statement(sentence.tidied, _comparable(words), sentence)
            for sentence, words in zip(corpus.sentences, corpus.content_words, strict=True)
        ]
        self._holders: dict[str, list[int]] = defaultdict(list)
        for index, statement in enumerate(self.all):
            for term in statement.terms:
                self._holders[term].append(index)

    def of(self, sentence: SummarySentence) -> Statement:
        cited = self.cited(sentence)
        if sentence.text == cited[0].sentence.text:
            return cited[0]
        words = words_of(sentence.text, cited[0].sentence.language)
        terms = _comparable(word.term for word in words if not word.is_stop)
        return Statement(
            sentence.text, terms, max(cited, key=lambda source: len(source.terms & terms)).sentence
        )

    def is_prose(self, sentence: SummarySentence) -> bool:
        """False for the headings and tables of an input that comes back unchanged."""
        source = sentence.sources[0]
        within = self.corpus.sentence_at(source).source
        return within.document == source.document and within.start <= source.start < within.end

    def cited(self, sentence: SummarySentence) -> list[Statement]:
        return [self.all[self.corpus.sentence_at(source).index] for source in sentence.sources]

    def in_document(self, position: int) -> list[Statement]:
        return [self.all[sentence.index] for sentence in self.reprints.sentences[position]]

    def source_id(self, source: Source) -> tuple[int, str]:
        """A key for counting sources: a document and its reprints are one, and each table row is one."""
        document = self.corpus.documents[source.document]
        row = document.place_at(source.start) if document.holds_comments else ""
        return self.reprints.original[source.document], row

    def weight(self, term: str) -> float:
        """A damped IDF. Full IDF would discount the very terms that many sources repeat."""
        return math.sqrt(math.log(2 + len(self.all) / (1 + len(self._holders.get(term, ())))))

    def uses(self, terms: Iterable[str]) -> int:
        """How many sentences hold all of these terms."""
        return len(set.intersection(*(set(self._holders.get(_SAME.get(term, term), ())) for term in terms)))

    def holding(self, statement: Statement, least: float) -> list[tuple[Statement, float]]:
        """The sentences that hold at least this share of its terms, with the share, most first."""
        weights = {term: self.weight(term) for term in sorted(statement.terms)}
        whole = sum(weights.values())
        shares: dict[int, float] = defaultdict(float)
        for term, weight in weights.items():
            for index in self._holders.get(term, ()):
                shares[index] += weight / whole
        found = sorted((-share, index) for index, share in shares.items() if share >= least)
        return [(self.all[index], -share) for share, index in found]


def _comparable(terms: Iterable[str]) -> frozenset[str]:
    """The terms with synonyms merged, less reporting words and digits. Numbers are compared by value."""
    return frozenset(_SAME.get(t, t) for t in terms if t not in _EMPTY and not t.isdigit())
