"""From sentence scores to an extractive summary."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from summaries.core.summary import SummarySentence
from workers.engine.common.arrays import Floats
from workers.engine.extracting.scoring.salience import SalienceModel
from workers.engine.extracting.selection.assembly import FIRM_LENGTH_PENALTY, Assembler
from workers.engine.extracting.selection.budget import ceiling, shorten_best
from workers.engine.extracting.selection.headed import one_for_each, under_headings
from workers.engine.extracting.selection.passages import Passage, with_antecedent
from workers.engine.preparing.context import Context
from workers.engine.preparing.corpus import Corpus, SourceSentence, words_in
from workers.engine.preparing.plan import Plan, steered
from workers.engine.preparing.task import Task
from workers.engine.preparing.window import RewrittenWindow
from workers.engine.text.readability import dangles, readability
from workers.engine.text.terms import grams_of

_FEWEST_A_HEADING = 6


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
        if corpus.lead_in(sentence):
            passages.append(_passage(corpus.with_lead_ins(sentence), form))
            continue
        before = corpus.sentences[sentence.index - min(sentence.place, 2) : sentence.index]
        run = [member for member in before if member.section == sentence.section] + [sentence]
        passages += with_antecedent([Passage.of(form(member), member) for member in run])
    return passages


def grams_in(passages: Iterable[Passage]) -> list[str]:
    return sorted({gram for passage in passages for gram in grams_of(passage.terms)})


def extract(
    task: Task,
    model: SalienceModel,
    salience: Floats,
    rewrites: Sequence[RewrittenWindow] = (),
    among: Sequence[SourceSentence] = (),
) -> tuple[SummarySentence, ...]:
    if task.plan:
        return extract_by_heading(task, task.plan, model, salience)
    corpus, budget = task.corpus, task.options.words
    best = shortlist(corpus, salience, budget)
    best = [one for one in best if one in among] or best
    passages = units_of(task, best, Context(task)) or source_passages(
        corpus, [one for one in best if not corpus.lead_in(one)]
    )
    if not (grams := grams_in(passages)):
        return (shorten_best(corpus, ranked(corpus, salience), budget),)
    expected = model.expected_counts(grams, rewrites)
    chosen = Assembler(passages, expected, budget, salience, length_penalty=FIRM_LENGTH_PENALTY).best()
    return corpus.copies(corpus.sentences[index] for passage in chosen for index in passage.indices)


def candidates_by_heading(task: Task, plan: Plan, salience: Floats) -> list[list[SourceSentence]]:
    """For each heading, the sentences that belong under it, the best first."""
    members: list[list[SourceSentence]] = [[] for _ in plan.headings]
    for sentence in task.corpus.distinct:
        if (place := plan.place(sentence.index)) is not None and not task.corpus.leads_in(sentence):
            members[place].append(sentence)
    most = _FEWEST_A_HEADING + task.options.words // (4 * len(members))
    worths = [steered(salience, fits) for fits in plan.fits.T]
    return [
        sorted(own, key=lambda one: -worth[one.index])[:most]
        for own, worth in zip(members, worths, strict=True)
    ]


def extract_by_heading(
    task: Task, plan: Plan, model: SalienceModel, salience: Floats
) -> tuple[SummarySentence, ...]:
    places: dict[Passage, int] = {}
    context = Context(task)
    for place, best in enumerate(candidates_by_heading(task, plan, salience)):
        units = units_of(task, best, context)
        # "It renews each year" can only come with the sentence before, so the two together go first.
        fuller = [
            one
            for one in units
            if best[0].index in one.indices and len(set(one.indices) & {s.index for s in best}) > 1
        ]
        for passage in [*fuller, *units]:
            places.setdefault(passage, place)
    if not (grams := grams_in(places)):
        return ()
    expected, required = model.expected_counts(grams), one_for_each(plan, places)
    assembler = Assembler(
        list(places), expected, task.options.words, salience, required, length_penalty=FIRM_LENGTH_PENALTY
    )
    chosen = sorted(assembler.best(), key=lambda one: one.indices[0])
    return under_headings(plan, [(places[one], one.sentences) for one in chosen])


def units_of(
    task: Task,
    sentences: Sequence[SourceSentence],
    context: Context,
    form: Callable[[SourceSentence], SummarySentence] = SourceSentence.copied,
) -> list[Passage]:
    """Each sentence with those that it needs. Those that open alike, as list items do, also come joined."""
    units = [
        unit
        for unit in map(context.unit, sentences)
        if not ((unit[0].place and dangles(unit[0].said)) or task.corpus.leads_in(unit[-1]))
    ]
    joined: dict[SourceSentence, set[SourceSentence]] = defaultdict(set)
    for unit in list(units):
        joined[unit[0]].update(unit)
        units.append(sorted(joined[unit[0]]))
    distinct = dict.fromkeys(map(tuple, units))
    return [
        _passage(members, form) for members in distinct if words_in(members) <= ceiling(task.options.words)
    ]


def _passage(
    members: Sequence[SourceSentence],
    form: Callable[[SourceSentence], SummarySentence] = SourceSentence.copied,
) -> Passage:
    worst = min(readability(one.text, in_context=place > 0) for place, one in enumerate(members))
    return Passage(tuple(map(form, members)), tuple(one.index for one in members), worst)
