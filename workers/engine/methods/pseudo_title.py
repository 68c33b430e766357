"""Extract, rewrite, and let the rewrite guide the next extraction. docs/methods.md explains the choices."""

from dataclasses import replace
from itertools import chain

from summaries.core.request import Progress
from summaries.core.summary import Round, StopReason, Summary, join_sentences
from workers.engine.extracting.scoring.salience import SalienceModel, first_pseudo_title
from workers.engine.extracting.selection.extraction import extract, ranked, shortlist
from workers.engine.extracting.selection.passages import Passage, in_reading_order
from workers.engine.methods import extract as extract_method
from workers.engine.preparing.corpus import words_in
from workers.engine.preparing.task import Task
from workers.engine.writing.loop import WriterLoop
from workers.engine.writing.seq2seq.generation import NO_WRITER
from workers.engine.writing.seq2seq.round import StageTwo, trace
from workers.engine.writing.seq2seq.stages import rewritable
from workers.engine.writing.translating import written_then_translated
from workers.engine.writing.writer import LEAST_LANGUAGE, sole_writer

MOST_ROUNDS = 3
LEAST_GAIN = 0.02  # relative gain in score needed for another round
LEAST_UNREAD = 0.25  # share of salience that must be left unread for another round


def summarize(task: Task) -> Summary:
    if model := sole_writer(task):
        if task.translates and not model.is_large:
            return written_then_translated(task, model)
        return WriterLoop(task, model).run()
    if task.plan or not rewritable(task):
        extracted = extract_method.summarize(task)
        return replace(extracted, notes=(*extracted.notes, NO_WRITER))
    return Loop(task, SalienceModel(task)).run()


class Loop:
    def __init__(self, task: Task, model: SalienceModel) -> None:
        self._task, self._model = task, model
        self._pseudo_title = first_pseudo_title(task.corpus)
        self._salience = model.salience()
        self._extractive = extract(task, model, self._salience)
        languages = [language for language in rewritable(task) if self._share_of(language) >= LEAST_LANGUAGE]
        self._stage_two = StageTwo(task, model, languages)
        self._unread = {sentence.index for sentence in task.corpus.distinct if sentence.language in languages}
        self._rounds: list[Round] = []
        self._choices: list[list[Passage]] = []  # one for each round

    def run(self) -> Summary:
        reason = None
        while not reason:
            self._write_round()
            self._extract_again()
            reason = self._reason_to_stop()
        summary = self._stage_two.summary(self._choices[self._best], self._extractive)
        summary = replace(summary, key_points=self._model.key_points())
        return replace(summary, rounds=tuple(self._rounds), best_round=self._best, stop_reason=reason)

    def _share_of(self, language: str) -> float:
        """Of the salience or of the words, since salience was fitted on English alone."""
        own = [one for one in self._task.corpus.sentences if one.language == language]
        return max(self._salience[[one.index for one in own]].sum(), words_in(own) / self._task.corpus.words)

    @property
    def _best(self) -> int:
        return max(range(len(self._rounds)), key=lambda index: self._rounds[index].score)

    def _write_round(self) -> None:
        task, corpus, budget = self._task, self._task.corpus, self._task.options.words
        number, gate = len(self._rounds) + 1, self._stage_two.gate
        task.report(Progress("Rewriting", number, self._extractive))
        unread = [sentence for sentence in ranked(corpus, self._salience) if sentence.index in self._unread]
        rewrites = self._stage_two.rewrite(unread, number)
        self._unread -= {sentence.index for rewrite in rewrites for sentence in rewrite.window.sentences}
        fallbacks = shortlist(corpus, self._salience, budget)
        assembler = self._stage_two.assembler(fallbacks, self._extractive, chain(*self._choices))
        task.report(Progress("Checking", number))
        known = len(gate.rejected)
        self._choices.append(self._stage_two.assemble(assembler))
        summary = join_sentences(in_reading_order(self._choices[-1]) or self._extractive)
        self._rounds.append(trace(self._pseudo_title, rewrites, summary, gate.rejected[known:]))
        # New rewrites change the objective, so rescore the earlier rounds to keep them comparable.
        self._rounds = [
            replace(round_, score=round(max(0.0, assembler.score(choice)), 4))
            for round_, choice in zip(self._rounds, self._choices, strict=True)
        ]

    def _extract_again(self) -> None:
        self._pseudo_title = self._rounds[self._best].summary
        self._salience = self._model.salience(self._pseudo_title)
        self._extractive = extract(self._task, self._model, self._salience, self._stage_two.guides)

    def _reason_to_stop(self) -> StopReason | None:
        *earlier, last = (round_.score for round_ in self._rounds)
        if not self._unread:
            return StopReason.NOTHING_UNREAD
        if earlier and last <= max(earlier) * (1 + LEAST_GAIN):
            return StopReason.NO_GAIN
        if self._salience[sorted(self._unread)].sum() < LEAST_UNREAD:
            return StopReason.UNCHANGED
        if len(self._rounds) == (1 if "rounds" in self._task.without else MOST_ROUNDS):
            return StopReason.ROUND_CAP
        return None
