"""From sentence scores to an extractive summary."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from summaries.core.summary import SummarySentence
from workers.engine.arrays import Floats
from workers.engine.context import Context
from workers.engine.corpus import Corpus, SourceSentence, words_in
from workers.engine.scoring.salience import SalienceModel
from workers.engine.selection.assembly import Assembler
from workers.engine.selection.budget import ceiling, shorten_best
from workers.engine.selection.passages import Passage, with_antecedent
from workers.engine.task import Task
from workers.engine.text.readability import dangles, readability
from workers.engine.text.terms import grams_of
from workers.engine.window import RewrittenWindow

_LENGTH_PENALTY = 1.2  # twice the usual, since salience can double a short text's score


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
    best = shortlist(corpus, salience, budget)
    passages = _units(Context(task), best, budget) or source_passages(corpus, best)
    if not (grams := grams_in(passages)):
        return (shorten_best(corpus, ranked(corpus, salience), budget),)
    expected = model.expected_counts(grams, rewrites)
    chosen = Assembler(passages, expected, budget, salience, length_penalty=_LENGTH_PENALTY).best()
    placed = [pair for passage in chosen for pair in zip(passage.indices, passage.sentences, strict=True)]
    return tuple(sentence for _, sentence in sorted(placed, key=lambda pair: pair[0]))


def _units(context: Context, sentences: Sequence[SourceSentence], budget: int) -> list[Passage]:
    """Each sentence with those that it needs. Those that open alike, as list items do, also come joined."""
    units = [unit for unit in map(context.unit, sentences) if not dangles(unit[0].said)]
    joined: dict[SourceSentence, set[SourceSentence]] = defaultdict(set)
    for unit in list(units):
        joined[unit[0]].update(unit)
        units.append(sorted(joined[unit[0]]))
    passages = []
    for members in dict.fromkeys(map(tuple, units)):
        if words_in(members) <= ceiling(budget):
            scores = [readability(one.text, in_context=place > 0) for place, one in enumerate(members)]
            copies, indices = tuple(one.copied() for one in members), tuple(one.index for one in members)
            passages.append(Passage(copies, indices, min(scores)))
    return passages
