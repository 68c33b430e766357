"""Stage two, by language: its rewriter if one is set, or else compression where there are rules."""

from collections.abc import Iterable
from typing import Protocol

from summaries.core.summary import SentenceKind, SummarySentence
from workers.engine.corpus import Unit
from workers.engine.rewriting.compression.search import compress
from workers.engine.rewriting.generation import rewrite_best
from workers.engine.rewriting.linking import link
from workers.engine.scoring.salience import Scorer
from workers.engine.selection.budget import ceiling
from workers.engine.selection.passages import Passage, with_antecedent
from workers.engine.task import Task
from workers.engine.text.terms import grams_of, terms_of
from workers.engine.window import Reading, Window

_BEAMS = 4
_BUDGETS_A_ROUND = 5  # how much text a round compresses
_FEWEST_SENTENCES = 6


class Stage(Protocol):
    is_generator: bool  # only then is its choice of words evidence of what matters

    def read(self, task: Task, scorer: Scorer, preferred: Iterable[Unit], round_number: int) -> list[Reading]:
        """Hypotheses for as many of the preferred sentences as one round has room for."""

    def passages(self, reading: Reading) -> list[Passage]:
        """The hypotheses' sentences, linked to their sources."""


class Generation:
    is_generator = True

    def __init__(self, language: str) -> None:
        self._language = language

    def read(self, task: Task, scorer: Scorer, preferred: Iterable[Unit], round_number: int) -> list[Reading]:
        return rewrite_best(task, self._language, preferred, round_number)

    def passages(self, reading: Reading) -> list[Passage]:
        passages = []
        for beam in reading.beams:
            run = link(beam.text, reading.window, self._language, beam.cut_off)
            for end in range(1, len(run) + 1):
                passages += with_antecedent(run[:end])
        return passages


class Compression:
    """Each sentence is its own window, so that no clause comes under another's "if" or "said"."""

    is_generator = False

    def read(self, task: Task, scorer: Scorer, preferred: Iterable[Unit], round_number: int) -> list[Reading]:
        units: list[Unit] = []
        room = _BUDGETS_A_ROUND * task.options.words
        for unit in preferred:
            units.append(unit)
            if (room := room - unit.words) <= 0 and len(units) >= _FEWEST_SENTENCES:
                break
        if not (grams := sorted({gram for unit in units for gram in grams_of(unit.terms)})):
            return []
        expected = scorer.expected_counts(grams)
        beams = 1 if "beams" in task.without else _BEAMS
        return [
            Reading(Window((unit,)), compress(unit.text, expected, ceiling(task.options.words), beams))
            for unit in sorted(units, key=lambda unit: unit.index)
        ]

    def passages(self, reading: Reading) -> list[Passage]:
        [unit] = reading.window.units
        return [
            Passage.of(
                SummarySentence(beam.text, SentenceKind.REWRITTEN, (unit.source,), compressed=True), unit
            )
            if terms_of(beam.text) != terms_of(unit.text)
            else Passage.of(unit.copied(), unit)
            for beam in reading.beams
        ]


def stages_for(task: Task) -> dict[str, Stage]:
    stages: dict[str, Stage] = {code: Generation(code) for code in task.backends.rewriter_languages}
    stages.setdefault("zh", Compression())
    return stages
