"""One round of stage two: rewrite some sentences, then assemble the best summary that passes the check."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from summaries.core.request import Progress
from summaries.core.summary import (
    Candidate,
    Rejection,
    Round,
    Summary,
    SummarySentence,
)
from workers.engine.checking.gate import Gate
from workers.engine.common.arrays import Floats
from workers.engine.extracting.scoring.salience import SalienceModel
from workers.engine.extracting.selection.assembly import Assembler
from workers.engine.extracting.selection.extraction import grams_in, ranked
from workers.engine.extracting.selection.passages import Passage
from workers.engine.preparing.corpus import SourceSentence, leading
from workers.engine.preparing.task import Task
from workers.engine.preparing.window import RewrittenWindow
from workers.engine.writing.seq2seq.generation import NO_WRITER
from workers.engine.writing.seq2seq.pool import gather
from workers.engine.writing.seq2seq.stages import Generation, rewritable, stage_for

NOT_REWRITTEN = "No writer is set for some of the languages, so their sentences are the source's own."
COMPRESSED = (
    "No writer is set for Chinese, so it was shortened by compression: clauses and fillers were "
    "dropped from the source's sentences, and no word was added."
)
_BUDGETS_READ = 4  # times the budget, since the rewriter writes under a third of what it reads
_FEWEST_SENTENCES = 3


class StageTwo:
    """Keeps what every round wrote, so that a later round can choose from all of it."""

    def __init__(self, task: Task, model: SalienceModel, languages: Iterable[str]) -> None:
        self._task, self._model, self.gate = task, model, Gate(task)
        self._stages = {language: stage_for(task, model, language) for language in languages}
        self._written: list[Passage] = []
        self._failed: set[int] = set()  # indices of the source sentences whose rewrite was rejected
        self.guides: list[RewrittenWindow] = []  # the rewrites that the salience model takes as evidence

    def rewrite(self, preferred: Sequence[SourceSentence], round_number: int) -> list[RewrittenWindow]:
        rewrites = []
        for language, stage in self._stages.items():
            own = stage.rewrite([one for one in preferred if one.language == language], round_number)
            self._written += [passage for rewrite in own for passage in stage.passages(rewrite)]
            rewrites += own
            # Compression picks no words, so is no guide. With several languages, one's beams would dominate.
            if isinstance(stage, Generation) and len(self._stages) == 1:
                self.guides += own
        return rewrites

    def assembler(
        self,
        fallbacks: Iterable[SourceSentence],
        shown: tuple[SummarySentence, ...],
        earlier: Iterable[Passage] = (),
    ) -> Assembler:
        """An assembler over all rewrites so far, the `fallbacks`, and the choices of `earlier` rounds."""
        pool = list(dict.fromkeys([*gather(self._task.corpus, self._written, fallbacks, shown), *earlier]))
        expected = self._model.expected_counts(grams, self.guides) if (grams := grams_in(pool)) else {}
        return Assembler(pool, expected, self._task.options.words)

    def assemble(self, assembler: Assembler) -> list[Passage]:
        """The best summary without a failing sentence.

        Only what is chosen is checked. A rejected sentence leaves room for another beam's, or its source.
        """
        while True:
            barred = set(filter(self._has_failed, assembler.passages))
            chosen = assembler.best(barred)
            if "check" in self._task.without:
                return chosen
            self.gate.check(sentence for passage in chosen for sentence in passage.sentences)
            for passage in chosen:
                pairs = zip(passage.sentences, passage.indices, strict=True)
                self._failed.update(index for sentence, index in pairs if self.gate.has_failed(sentence))
            if not any(map(self._has_failed, chosen)):
                return chosen

    def summary(self, chosen: Sequence[Passage], extractive: tuple[SummarySentence, ...]) -> Summary:
        sentences = tuple(
            replace(self.gate.marked(sentence), fell_back=index in self._failed)
            for passage in sorted(chosen, key=lambda one: one.indices[0])
            for sentence, index in zip(passage.sentences, passage.indices, strict=True)
        )
        notes = (*language_notes(self._task, sentences or extractive), *self.gate.notes(sentences))
        return Summary(sentences or extractive, notes=notes, extractive=extractive)

    def _has_failed(self, passage: Passage) -> bool:
        return any(map(self.gate.has_failed, passage.sentences))


def language_notes(task: Task, sentences: Sequence[SummarySentence]) -> tuple[str, ...]:
    if any(sentence.compressed for sentence in sentences):
        return (COMPRESSED,)
    cited = {task.corpus.sentence_at(sentence.sources[0]).language for sentence in sentences}
    return () if cited.issubset(task.backends.rewriter_languages) else (NOT_REWRITTEN,)


def rewrite_salient(task: Task, salience: Floats, extracted: Summary) -> Summary:
    """One round, for a method that has its own scores. The rewriter sees only the most salient sentences."""
    best_first = ranked(task.corpus, salience * task.corpus.prior)
    salient = leading(best_first, _BUDGETS_READ * task.options.words, _FEWEST_SENTENCES)
    if not (languages := sorted({sentence.language for sentence in salient}.intersection(rewritable(task)))):
        return replace(extracted, notes=(*extracted.notes, NO_WRITER))
    task.report(Progress("Rewriting", extractive=extracted.sentences))
    model = SalienceModel(task)
    model.focus = None  # the catalog says that these methods follow no focus
    stage = StageTwo(task, model, languages)
    stage.rewrite(salient, 1)
    task.report(Progress("Checking"))
    chosen = stage.assemble(stage.assembler(salient, extracted.sentences))
    summary = stage.summary(chosen, extracted.sentences)
    return replace(summary, notes=(*extracted.notes, *summary.notes))


def trace(
    pseudo_title: str, rewrites: Sequence[RewrittenWindow], summary: str, rejected: Sequence[Rejection]
) -> Round:
    return Round(
        pseudo_title,
        extract=tuple(dict.fromkeys(one.source for rewrite in rewrites for one in rewrite.window.sentences)),
        candidates=tuple(
            Candidate(window, beam.text, round(beam.log_probability, 3))
            for window, rewrite in enumerate(rewrites)
            for beam in rewrite.beams
        ),
        summary=summary,
        score=0.0,
        rejected=tuple(rejected),
    )
