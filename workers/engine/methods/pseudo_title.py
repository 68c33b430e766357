"""Extract, rewrite, and let the rewrite guide the next extraction. docs/loop.md explains the choices."""

from collections.abc import Sequence
from dataclasses import replace

from summaries.core.request import Progress
from summaries.core.summary import Candidate, Rejection, Round, StopReason, Summary, join_sentences
from workers.engine.methods import extract as extract_method
from workers.engine.rewriting.gate import Gate
from workers.engine.rewriting.generation import NOT_ENGLISH
from workers.engine.rewriting.pool import gather
from workers.engine.rewriting.round import language_notes
from workers.engine.rewriting.stages import stages_for
from workers.engine.scoring.salience import SalienceModel, first_pseudo_title
from workers.engine.selection.assembly import Assembler
from workers.engine.selection.extraction import extract, grams_in, ranked, shortlist
from workers.engine.selection.passages import Passage, in_reading_order
from workers.engine.task import Task
from workers.engine.window import RewrittenWindow

MOST_ROUNDS = 3
LEAST_GAIN = 0.02  # of the score, for another round to be worth its time
LEAST_UNREAD = 0.25  # of the salience, likewise
LEAST_LANGUAGE = 0.1  # of the salience, for a language's second stage to run


def summarize(task: Task) -> Summary:
    if stages_for(task).keys().isdisjoint(task.corpus.languages):
        extracted = extract_method.summarize(task)
        return replace(extracted, notes=(*extracted.notes, NOT_ENGLISH))
    summary = Loop(task, SalienceModel(task)).run()
    return replace(summary, notes=(*language_notes(task, summary), *summary.notes))


class Loop:
    def __init__(self, task: Task, model: SalienceModel) -> None:
        self._task, self._model = task, model
        self._pseudo_title = first_pseudo_title(task.corpus)
        self._salience = model.salience()
        self._extractive = extract(task, model, self._salience)
        self._gate = Gate(task)
        spoken = task.corpus.languages
        self._stages = {
            language: stage
            for language, stage in stages_for(task).items()
            if self._salience[[one == language for one in spoken]].sum() >= LEAST_LANGUAGE
        }
        self._unread = {
            sentence.index for sentence in task.corpus.distinct if spoken[sentence.index] in self._stages
        }
        self._rewrites: list[RewrittenWindow] = []  # that guide the estimate of which words matter
        self._written: list[Passage] = []
        self._rounds: list[Round] = []
        self._choices: list[list[Passage]] = []  # one for each round

    def run(self) -> Summary:
        reason = None
        while not reason:
            self._write_round()
            self._extract_again()
            reason = self._reason_to_stop()
        return Summary(
            self._gate.labelled(self._choices[self._best]) or self._extractive,
            notes=self._gate.notes(self._choices[self._best]),
            extractive=self._extractive,
            rounds=tuple(self._rounds),
            best_round=self._best,
            stop_reason=reason,
        )

    @property
    def _best(self) -> int:
        return max(range(len(self._rounds)), key=lambda index: self._rounds[index].score)

    def _write_round(self) -> None:
        task, corpus, budget = self._task, self._task.corpus, self._task.options.words
        number = len(self._rounds) + 1
        task.report(Progress("Rewriting", number, self._extractive))
        rewrites = self._read(number)

        pool = gather(corpus, self._written, shortlist(corpus, self._salience, budget), self._extractive)
        pool = list(dict.fromkeys([*pool, *(passage for choice in self._choices for passage in choice)]))
        assembler = Assembler(pool, self._model.expected_counts(grams_in(pool), self._rewrites), budget)
        task.report(Progress("Checking", number))
        known = len(self._gate.rejected)
        self._choices.append(self._gate.assemble(assembler))
        summary = join_sentences(in_reading_order(self._choices[-1]) or self._extractive)
        self._rounds.append(_trace(self._pseudo_title, rewrites, summary, self._gate.rejected[known:]))
        # What was just read changes the objective, so earlier rounds are scored again, to be comparable.
        self._rounds = [
            replace(round_, score=round(max(0.0, assembler.score(choice)), 4))
            for round_, choice in zip(self._rounds, self._choices, strict=True)
        ]

    def _read(self, number: int) -> list[RewrittenWindow]:
        corpus = self._task.corpus
        unread = [sentence for sentence in ranked(corpus, self._salience) if sentence.index in self._unread]
        rewrites: list[RewrittenWindow] = []
        for language, stage in self._stages.items():
            own = (sentence for sentence in unread if corpus.language_of(sentence) == language)
            for rewrite in stage.read(self._task, self._model, own, number):
                rewrites.append(rewrite)
                self._written += stage.passages(rewrite)
                self._unread -= {sentence.index for sentence in rewrite.window.sentences}
        # Beams in one language alone would tip the estimate against the words of the others.
        if len(self._stages) == 1 and all(stage.is_generator for stage in self._stages.values()):
            self._rewrites += rewrites
        return rewrites

    def _extract_again(self) -> None:
        self._pseudo_title = self._rounds[self._best].summary
        self._salience = self._model.salience(self._pseudo_title)
        self._extractive = extract(self._task, self._model, self._salience, self._rewrites)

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


def _trace(
    pseudo_title: str, rewrites: Sequence[RewrittenWindow], summary: str, rejected: Sequence[Rejection]
) -> Round:
    return Round(
        pseudo_title,
        extract=tuple(sentence.source for rewrite in rewrites for sentence in rewrite.window.sentences),
        candidates=tuple(
            Candidate(window, beam.text, round(beam.log_probability, 3))
            for window, rewrite in enumerate(rewrites)
            for beam in rewrite.beams
        ),
        summary=summary,
        score=0.0,
        rejected=tuple(rejected),
    )
