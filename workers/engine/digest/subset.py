"""The subset of the corpus that a method sees, and the mapping of its result back to the whole."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from summaries.core.summary import Summary, SummarySentence, renumbered
from workers.engine.corpus import Corpus, SourceSentence
from workers.engine.text.readability import dangles

_MOST_ANTECEDENTS = 2


class CorpusSubset:
    """Documents keep their text, so offsets stay valid. Those with no sentence in the subset are dropped."""

    def __init__(self, whole: Corpus, offered: Sequence[list[SourceSentence]]) -> None:
        self._positions = [position for position, sentences in enumerate(offered) if sentences]
        documents = []
        for position in self._positions:
            document = whole.documents[position]
            places = sorted(
                {place for sentence in offered[position] for place in _with_antecedents(whole, sentence)}
            )
            documents.append(
                replace(document, sentences=tuple(document.sentences[place] for place in places))
            )
        self.has_whole_documents = documents == [whole.documents[position] for position in self._positions]
        is_whole = self.has_whole_documents and len(documents) == len(whole.documents)
        self.corpus = whole if is_whole else Corpus(documents)

    def restored(self, summary: Summary) -> Summary:
        moved = partial(renumbered, positions=self._positions)
        rounds = tuple(
            replace(
                round_,
                extract=moved(round_.extract),
                rejected=tuple(replace(one, sources=moved(one.sources)) for one in round_.rejected),
            )
            for round_ in summary.rounds
        )
        sentences, extractive = self.sentences(summary.sentences), self.sentences(summary.extractive)
        return replace(summary, sentences=sentences, extractive=extractive, rounds=rounds)

    def sentences(self, sentences: Iterable[SummarySentence]) -> tuple[SummarySentence, ...]:
        return tuple(sentence.renumbered(self._positions) for sentence in sentences)


def _with_antecedents(corpus: Corpus, sentence: SourceSentence) -> range:
    """Its place and those of its antecedents, without which "He" would seem to mean someone else."""
    back = 0
    while back < min(sentence.place, _MOST_ANTECEDENTS) and dangles(
        corpus.sentences[sentence.index - back].text
    ):
        back += 1
    return range(sentence.place - back, sentence.place + 1)
