"""The subset of the corpus that a method sees."""

from collections.abc import Sequence
from dataclasses import replace

from workers.engine.corpus import Corpus, SourceSentence
from workers.engine.text.readability import dangles

_MOST_ANTECEDENTS = 2


class CorpusSubset:
    """Documents keep their text, so offsets stay valid. Those with no sentence in the subset are dropped."""

    def __init__(self, whole: Corpus, offered: Sequence[list[SourceSentence]]) -> None:
        self.positions = [position for position, sentences in enumerate(offered) if sentences]
        documents = []
        for position in self.positions:
            document = whole.documents[position]
            places = sorted(
                {place for sentence in offered[position] for place in _with_antecedents(whole, sentence)}
            )
            documents.append(
                replace(document, sentences=tuple(document.sentences[place] for place in places))
            )
        self.has_whole_documents = documents == [whole.documents[position] for position in self.positions]
        is_whole = self.has_whole_documents and len(documents) == len(whole.documents)
        self.corpus = whole if is_whole else Corpus(documents)


def _with_antecedents(corpus: Corpus, sentence: SourceSentence) -> range:
    """Its place and those of its antecedents, without which "He" would seem to mean someone else."""
    back = 0
    while back < min(sentence.place, _MOST_ANTECEDENTS) and dangles(
        corpus.sentences[sentence.index - back].text
    ):
        back += 1
    return range(sentence.place - back, sentence.place + 1)
