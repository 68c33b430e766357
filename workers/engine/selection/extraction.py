"""From sentence scores to an extractive summary."""

from collections.abc import Callable, Iterable, Sequence

from summaries.core.summary import SummarySentence
from workers.engine.arrays import Floats
from workers.engine.corpus import Corpus, SourceSentence
from workers.engine.scoring.salience import SalienceModel
from workers.engine.selection.assembly import Assembler
from workers.engine.selection.budget import ceiling, shorten_best
from workers.engine.selection.passages import Passage, in_reading_order, with_antecedent
from workers.engine.task import Task
from workers.engine.text.terms import grams_of
from workers.engine.window import RewrittenWindow


def ranked(corpus: Corpus, salience: Floats) -> list[SourceSentence]:
    return sorted(corpus.distinct, key=lambda sentence: -salience[sentence.index])


def shortlist(corpus: Corpus, salience: Floats, budget: int) -> list[SourceSentence]:
    """The sentences worth trying. Their number follows the budget, not the length of the input."""
    return [sentence for sentence in ranked(corpus, salience) if sentence.words <= ceiling(budget)][
        : 30 + budget // 4
    ]


def source_passages(
    corpus: Corpus,
    sentences: Iterable[SourceSentence],
    form: Callable[[SourceSentence], SummarySentence] = SourceSentence.copied,
) -> list[Passage]:
    passages = []
    for sentence in sentences:
        before = corpus.sentences[sentence.index - min(sentence.place, 2) : sentence.index]
        run = [member for member in before if member.section == sentence.section] + [sentence]
        passages += with_antecedent([Passage.of(form(member), member) for member in run])
    return passages


def grams_in(passages: Iterable[Passage]) -> list[str]:
    return sorted({gram for passage in passages for gram in grams_of(passage.terms)})


def extract(
    task: Task, model: SalienceModel, salience: Floats, rewrites: Sequence[RewrittenWindow] = ()
) -> tuple[SummarySentence, ...]:
    corpus, budget = task.corpus, task.options.words
    passages = source_passages(corpus, shortlist(corpus, salience, budget))
    if not (grams := grams_in(passages)):
        return (shorten_best(corpus, ranked(corpus, salience), budget),)
    return in_reading_order(Assembler(passages, model.expected_counts(grams, rewrites), budget).best())
