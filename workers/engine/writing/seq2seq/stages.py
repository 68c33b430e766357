"""Stage two, by language: its rewriter if one is set, or else compression where there are rules."""

from collections.abc import Sequence
from dataclasses import dataclass

from summaries.core.summary import SentenceKind, SummarySentence
from workers.engine.extracting.scoring.salience import SalienceModel
from workers.engine.extracting.selection.budget import ceiling
from workers.engine.extracting.selection.passages import Passage, with_antecedent
from workers.engine.preparing.corpus import SourceSentence, leading
from workers.engine.preparing.task import Task
from workers.engine.preparing.window import RewrittenWindow, Window
from workers.engine.text.terms import grams_of, terms_of
from workers.engine.writing.seq2seq.compression.search import compress
from workers.engine.writing.seq2seq.generation import beam_width, rewrite_best
from workers.engine.writing.seq2seq.linking import link

_BUDGETS_A_ROUND = 5  # a round compresses source text up to this many times the budget
_FEWEST_SENTENCES = 6


@dataclass
class Generation:
    task: Task
    language: str

    def rewrite(self, preferred: Sequence[SourceSentence], round_number: int) -> list[RewrittenWindow]:
        """Hypotheses for as many of the preferred sentences as one round has room for."""
        return rewrite_best(self.task, self.language, preferred, round_number)

    def passages(self, rewrite: RewrittenWindow) -> list[Passage]:
        """The hypotheses' sentences, linked to their sources."""
        passages = []
        for beam in rewrite.beams:
            run = link(beam.text, rewrite.window, self.language, beam.cut_off)
            for end in range(1, len(run) + 1):
                passages += with_antecedent(run[:end])
        return passages


@dataclass
class Compression:
    """Compresses each sentence alone, so that no clause ends up under another sentence's "if" or "said"."""

    task: Task
    model: SalienceModel

    def rewrite(self, preferred: Sequence[SourceSentence], round_number: int) -> list[RewrittenWindow]:
        budget, beams = self.task.options.words, beam_width(self.task)
        sentences = leading(preferred, _BUDGETS_A_ROUND * budget, _FEWEST_SENTENCES)
        if not (grams := sorted({gram for sentence in sentences for gram in grams_of(sentence.terms)})):
            return []
        expected = self.model.expected_counts(grams)
        return [
            RewrittenWindow(Window((sentence,)), compress(sentence.text, expected, ceiling(budget), beams))
            for sentence in sorted(sentences)
        ]

    def passages(self, rewrite: RewrittenWindow) -> list[Passage]:
        [original] = rewrite.window.sentences
        if self.task.corpus.lead_in(original):  # only a copy brings its list's lead-in with it
            return []

        def form(text: str) -> SummarySentence:
            if terms_of(text) == terms_of(original.text):
                return original.copied()
            return SummarySentence(text, SentenceKind.REWRITTEN, (original.source,), compressed=True)

        return [Passage.of(form(beam.text), original) for beam in rewrite.beams]


def rewritable(task: Task) -> list[str]:
    """The languages of the input that have a second stage."""
    present = {sentence.language for sentence in task.corpus.sentences}
    return sorted(present & {*task.backends.rewriter_languages, "zh"})


def stage_for(task: Task, model: SalienceModel, language: str) -> Generation | Compression:
    has_rewriter = language in task.backends.rewriter_languages
    return Generation(task, language) if has_rewriter else Compression(task, model)
