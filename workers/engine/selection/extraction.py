"""From sentence scores to an extractive summary."""

from collections.abc import Iterable, Mapping

from summaries.core.summary import SummarySentence
from workers.engine.backends.interfaces import Floats
from workers.engine.corpus import Corpus, Unit
from workers.engine.selection.assembly import Assembler, Passage
from workers.engine.selection.budget import ceiling, shorten


def ranked(corpus: Corpus, salience: Floats) -> list[Unit]:
    return sorted(corpus.distinct, key=lambda unit: -salience[unit.index])


def source_passages(corpus: Corpus, salience: Floats, budget: int) -> list[Passage]:
    """The sentences worth trying. Their number follows the budget, not the length of the input."""
    fitting = [unit for unit in ranked(corpus, salience) if unit.words <= ceiling(budget)]
    return [Passage((unit.copied(),), (unit.index,)) for unit in fitting[: 80 + budget // 4]]


def in_reading_order(passages: Iterable[Passage]) -> tuple[SummarySentence, ...]:
    ordered = sorted(passages, key=lambda passage: passage.units[0])
    return tuple(sentence for passage in ordered for sentence in passage.sentences)


def extract(
    corpus: Corpus, salience: Floats, expected: Mapping[str, float], budget: int
) -> tuple[SummarySentence, ...]:
    passages = source_passages(corpus, salience, budget)
    if not passages:
        return (shorten(corpus, ranked(corpus, salience)[0], budget),)
    return in_reading_order(passages[row] for row in Assembler(passages, expected, budget).best())
