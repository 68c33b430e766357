"""Passages, from which a summary is assembled."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from summaries.core.summary import SummarySentence
from summaries.core.words import count_words
from workers.engine.common.cached import cached_property
from workers.engine.preparing.corpus import SourceSentence
from workers.engine.text.readability import LONGEST_CHAIN, dangles, readability
from workers.engine.text.terms import terms_of


@dataclass(frozen=True)
class Passage:
    """One or more sentences that enter a summary together."""

    sentences: tuple[SummarySentence, ...]
    indices: tuple[int, ...]  # for each sentence, the source sentence that it mainly stands for
    readability: float = 1.0  # multiplies its gain: below 1 for what reads badly

    @classmethod
    def of(cls, sentence: SummarySentence, original: SourceSentence) -> "Passage":
        return cls((sentence,), (original.index,), readability(sentence.text))

    @cached_property
    def words(self) -> int:
        return sum(count_words(sentence.text) for sentence in self.sentences)

    @cached_property
    def terms(self) -> list[str]:
        return [term for sentence in self.sentences for term in terms_of(sentence.text)]


def with_antecedent(run: Sequence[Passage]) -> list[Passage]:
    """The last passage and, if it needs an antecedent, also a longer one that includes it."""
    last = run[-1]
    if dangles(last.sentences[0].text):
        for length in range(2, min(len(run), LONGEST_CHAIN) + 1):
            chain = run[-length:]
            if not dangles(chain[0].sentences[0].text):
                sentences = tuple(passage.sentences[0] for passage in chain)
                indices = tuple(passage.indices[0] for passage in chain)
                worst = min(readability(s.text, in_context=place > 0) for place, s in enumerate(sentences))
                return [last, Passage(sentences, indices, worst)] if len(set(indices)) == length else [last]
    return [last]


def in_reading_order(passages: Iterable[Passage]) -> tuple[SummarySentence, ...]:
    ordered = sorted(passages, key=lambda one: one.indices[0])
    return tuple(sentence for passage in ordered for sentence in passage.sentences)
