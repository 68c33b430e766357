"""From sentence scores to an extractive summary."""

from collections.abc import Callable, Iterable, Sequence

from summaries.core.summary import SummarySentence
from workers.engine.arrays import Floats
from workers.engine.corpus import Corpus, Unit
from workers.engine.scoring.salience import Scorer
from workers.engine.selection.assembly import Assembler
from workers.engine.selection.budget import ceiling, shorten_best
from workers.engine.selection.passages import Passage, in_reading_order, with_antecedent
from workers.engine.task import Task
from workers.engine.text.terms import grams_of
from workers.engine.window import Reading


def ranked(corpus: Corpus, salience: Floats) -> list[Unit]:
    return sorted(corpus.distinct, key=lambda unit: -salience[unit.index])


def shortlist(corpus: Corpus, salience: Floats, budget: int) -> list[Unit]:
    """The sentences worth trying. Their number follows the budget, not the length of the input."""
    return [unit for unit in ranked(corpus, salience) if unit.words <= ceiling(budget)][: 30 + budget // 4]


def source_passages(
    corpus: Corpus, units: Iterable[Unit], form: Callable[[Unit], SummarySentence] = Unit.copied
) -> list[Passage]:
    passages = []
    for unit in units:
        before = corpus.units[unit.index - min(unit.place, 2) : unit.index]
        run = [member for member in before if member.section == unit.section] + [unit]
        passages += with_antecedent([Passage.of(form(member), member) for member in run])
    return passages


def grams_in(passages: Iterable[Passage]) -> list[str]:
    return sorted({gram for passage in passages for gram in grams_of(passage.terms)})


def extract(
    task: Task, scorer: Scorer, salience: Floats, readings: Sequence[Reading] = ()
) -> tuple[SummarySentence, ...]:
    corpus, budget = task.corpus, task.options.words
    passages = source_passages(corpus, shortlist(corpus, salience, budget))
    if not (grams := grams_in(passages)):
        return (shorten_best(corpus, ranked(corpus, salience), budget),)
    return in_reading_order(Assembler(passages, scorer.expected_counts(grams, readings), budget).best())
