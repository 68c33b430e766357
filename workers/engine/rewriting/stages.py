"""Stage two, by language: its rewriter if one is set, or else compression where there are rules."""

from collections.abc import Iterable
from typing import Protocol

from summaries.core.summary import SentenceKind, SummarySentence
from workers.engine.corpus import SourceSentence
from workers.engine.rewriting.compression.search import compress
from workers.engine.rewriting.generation import rewrite_best
from workers.engine.rewriting.linking import link
from workers.engine.scoring.salience import SalienceModel
from workers.engine.selection.budget import ceiling
from workers.engine.selection.passages import Passage, with_antecedent
from workers.engine.task import Task
from workers.engine.text.terms import grams_of, terms_of
from workers.engine.window import RewrittenWindow, Window

_BEAMS = 4
_BUDGETS_A_ROUND = 5  # how much text a round compresses
_FEWEST_SENTENCES = 6


class Stage(Protocol):
    is_generator: bool  # only then is its choice of words evidence of what matters

    def read(
        self, task: Task, model: SalienceModel, preferred: Iterable[SourceSentence], round_number: int
    ) -> list[RewrittenWindow]:
        """Hypotheses for as many of the preferred sentences as one round has room for."""

    def passages(self, rewrite: RewrittenWindow) -> list[Passage]:
        """The hypotheses' sentences, linked to their sources."""


class Generation:
    is_generator = True

    def __init__(self, language: str) -> None:
        self._language = language

    def read(
        self, task: Task, model: SalienceModel, preferred: Iterable[SourceSentence], round_number: int
    ) -> list[RewrittenWindow]:
        return rewrite_best(task, self._language, preferred, round_number)

    def passages(self, rewrite: RewrittenWindow) -> list[Passage]:
        passages = []
        for beam in rewrite.beams:
            run = link(beam.text, rewrite.window, self._language, beam.cut_off)
            for end in range(1, len(run) + 1):
                passages += with_antecedent(run[:end])
        return passages


class Compression:
    """Each sentence is its own window, so that no clause comes under another's "if" or "said"."""

    is_generator = False

    def read(
        self, task: Task, model: SalienceModel, preferred: Iterable[SourceSentence], round_number: int
    ) -> list[RewrittenWindow]:
        sentences: list[SourceSentence] = []
        room = _BUDGETS_A_ROUND * task.options.words
        for sentence in preferred:
            sentences.append(sentence)
            if (room := room - sentence.words) <= 0 and len(sentences) >= _FEWEST_SENTENCES:
                break
        if not (grams := sorted({gram for sentence in sentences for gram in grams_of(sentence.terms)})):
            return []
        expected = model.expected_counts(grams)
        beams = 1 if "beams" in task.without else _BEAMS
        return [
            RewrittenWindow(
                Window((sentence,)), compress(sentence.text, expected, ceiling(task.options.words), beams)
            )
            for sentence in sorted(sentences, key=lambda sentence: sentence.index)
        ]

    def passages(self, rewrite: RewrittenWindow) -> list[Passage]:
        [sentence] = rewrite.window.sentences
        return [
            Passage.of(
                SummarySentence(beam.text, SentenceKind.REWRITTEN, (sentence.source,), compressed=True),
                sentence,
            )
            if terms_of(beam.text) != terms_of(sentence.text)
            else Passage.of(sentence.copied(), sentence)
            for beam in rewrite.beams
        ]


def stages_for(task: Task) -> dict[str, Stage]:
    stages: dict[str, Stage] = {code: Generation(code) for code in task.backends.rewriter_languages}
    stages.setdefault("zh", Compression())
    return stages
