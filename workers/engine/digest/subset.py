"""The subset of the corpus that a method sees."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from summaries.core.request import Progress
from workers.engine.digest import meaning
from workers.engine.preparing.corpus import Corpus, SourceSentence
from workers.engine.preparing.task import Task
from workers.engine.text.readability import dangles

_MOST_ANTECEDENTS = 2


class CorpusSubset:
    """Documents keep their text, so offsets stay valid. Those with no sentence in the subset are dropped."""

    def __init__(self, whole: Corpus, offered: Sequence[list[SourceSentence]]) -> None:
        self.positions = [position for position, sentences in enumerate(offered) if sentences]
        self.indices: list[int] = []  # of its sentences in the whole
        documents = []
        for position in self.positions:
            document = whole.documents[position]
            kept = sorted({one for sentence in offered[position] for one in _with_context(whole, sentence)})
            self.indices += (one.index for one in kept)
            documents.append(
                replace(document, sentences=tuple(document.sentences[one.place] for one in kept))
            )
        self.has_whole_documents = documents == [whole.documents[position] for position in self.positions]
        is_whole = self.has_whole_documents and len(documents) == len(whole.documents)
        self.corpus = whole if is_whole else Corpus(documents)

    def task(self, whole: Task) -> Task:
        """It has its own notes, and shares `models_used`."""

        def report(progress: Progress) -> None:
            whole.report(progress.renumbered(self.positions))

        task = replace(whole, corpus=self.corpus, report=report, notes=[])
        if whole.corpus.words <= meaning.EMBEDDED_WHOLE and task.is_english == whole.is_english:
            task.vectors = whole.vectors[self.indices]
        return task


def _with_context(corpus: Corpus, sentence: SourceSentence) -> Iterator[SourceSentence]:
    """With its lead-ins, and the antecedents without which "He" would seem to mean someone else."""
    back = 0
    while back < min(sentence.place, _MOST_ANTECEDENTS) and dangles(
        corpus.sentences[sentence.index - back].text
    ):
        back += 1
    yield from corpus.sentences[sentence.index - back : sentence.index]
    yield from corpus.with_lead_ins(sentence)
