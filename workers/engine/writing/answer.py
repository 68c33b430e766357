"""A short answer to a question: written from the best passages and checked, or else quoted."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from summaries.core.request import Progress
from summaries.core.summary import Summary, SummarySentence, join_sentences
from summaries.core.words import count_words
from workers.engine.backends.interfaces import ChatModel
from workers.engine.checking.gate import Gate
from workers.engine.checking.rules import number_faults
from workers.engine.extracting.scoring.retrieval import retrieve
from workers.engine.extracting.selection.budget import shorten
from workers.engine.preparing.corpus import SourceSentence, words_in
from workers.engine.preparing.task import Task
from workers.engine.preparing.window import RewrittenWindow, Window
from workers.engine.text.numbers import numbers_in
from workers.engine.text.questions import follows_up
from workers.engine.text.terms import content_terms, terms_of
from workers.engine.writing import pool
from workers.engine.writing.writer import Writer

_SHOWN = 3  # passages
_SLOW_WORDS, _FAST_WORDS = 190, 1200  # that the writer reads
_WITH_NEIGHBOURS = 2  # of the best sentences
_AS_RELEVANT = 0.2  # how far below the best another document's passage may be, to be asked too
_MOST_OTHERS = 2
_SURE_REFUSAL = -0.16  # log probability per token. Below it, a refusal was about as likely as not
_NEARLY_SUPPORTED = 0.65  # the question's own wording costs a right answer some of its score
_HELD = 0.6  # of the words that a reply adds to the question
_REFUSAL = re.compile(
    r"(?i)(?:\bnot|n['’]t)(?: \w+ly)? (?:state|specif|mention|say\b)|\bno (?:information|mention)\b"
    r"|\btext does(?: not|n['’]t)"
)
_QUOTED = "No chat model is set to write this language, so the answer is a quotation."
_DIFFER = "The documents differ on this, so each answer is given with its own source."


class Answerer:
    def __init__(self, task: Task, earlier: Sequence[str] = ()) -> None:
        """The question is the task's focus. `earlier` is the last question and its answer."""
        self._task, self._gate, self._question = task, Gate(task), task.options.focus
        self._context = self._gate.context
        self._earlier = earlier if earlier and follows_up(self._question) else ()
        self.found = retrieve(task, self._context, " ".join([*self._earlier[:1], self._question]))
        self._best = self.found.best(task)

    def run(self) -> Summary:
        """With no sentences if the documents do not say. The extractive side is the nearest passages."""
        task, nearest = self._task, self._nearest()
        task.report(Progress("Answering", extractive=nearest))
        if self.found.is_unrelated:
            return Summary((), extractive=nearest)
        if not (model := task.writer_for(language := self._best[0].language)):
            quoted = self._quotation(self._best[0]) if self.found.seems_answered else ()
            return Summary(quoted, notes=(_QUOTED,) * bool(quoted), extractive=nearest)
        writer = Writer(task, self._context, model, language)
        [draft] = writer.answer([self._window(model, self._best)], self._question, self._earlier)
        if is_pressed := _declines(draft) and draft.beams[0].log_probability < _SURE_REFUSAL:
            [draft] = writer.answer([draft.window], self._question, self._earlier, may_decline=False)
        if not (answer := self._checked(draft, only_quoted=is_pressed)):
            return Summary((), extractive=nearest)
        windows = [self._window(model, own) for own in self._other_documents(answer)]
        others = map(self._checked, writer.answer(windows, self._question, self._earlier)) if windows else ()
        answers = [answer]
        for other in filter(None, others):
            answers += [other] * all(self._differ(other, given) for given in answers)
        if len(answers) == 1:
            return Summary(self._fitting([*answer, *self._later(answer)]), extractive=nearest)
        # Half of a disagreement would mislead, so these are not cut to the length.
        return Summary(tuple(self._titled(answers)), notes=(_DIFFER,), extractive=nearest)

    def _nearest(self) -> tuple[SummarySentence, ...]:
        shown: dict[SourceSentence, SummarySentence] = {}
        for sentence in self._best[:_SHOWN]:
            new = [one for one in self._context.unit(sentence) if one not in shown]
            shown |= {one: self._signed(one, opens=not place) for place, one in enumerate(new)}
        return tuple(shown.values())

    def _signed(self, sentence: SourceSentence, opens: bool) -> SummarySentence:
        is_unnamed = opens and not sentence.text.startswith(f"{sentence.speaker}:")
        name = (sentence.speaker or self._context.sender(sentence)) if is_unnamed else ""
        return replace(sentence.copied(), starts_paragraph=opens, origin=name)

    def _quotation(self, sentence: SourceSentence) -> tuple[SummarySentence, ...]:
        budget = self._task.options.words
        for members in (self._context.unit(sentence), self._task.corpus.with_lead_ins(sentence)):
            if words_in(members) <= budget:
                return tuple(self._signed(one, opens=not place) for place, one in enumerate(members))
        return (
            shorten(self._task.corpus, self._task.corpus.with_lead_ins(sentence)[0], budget * 100 // 115),
        )

    def _window(self, model: ChatModel, best: Sequence[SourceSentence]) -> Window:
        sentences, taken = self._task.corpus.sentences, set[SourceSentence]()
        room = _SLOW_WORDS if model.is_slow else min(_FAST_WORDS, model.context_tokens // 4)
        leading = best[: room // 8]
        groups = [[one, *self._context.needed_by(one)] for one in leading]
        near = [
            [other]
            for one in leading[: _WITH_NEIGHBOURS if model.is_slow else len(leading) // 8]
            for other in sentences[max(one.index - 1, 0) : one.index + 2]
            if other.source.document == one.source.document
        ]
        for group in [[best[0]], *groups[:_SHOWN], *near, *groups[_SHOWN:]]:
            if not taken or words_in({*taken, *group}) <= room:
                taken.update(group)
        return Window(tuple(sorted(taken)))

    def _checked(self, draft: RewrittenWindow, only_quoted: bool = False) -> tuple[SummarySentence, ...]:
        """The opening of the reply if it passes, or else the source that has what the reply adds."""
        asked = frozenset(terms_of(" ".join([self._question, *self._earlier[:1]])))
        language = draft.window.sentences[0].language
        [passages] = pool.passages_of(self._context, draft, language, asked)
        if _declines(draft):
            return ()
        for passage in passages[:1]:
            self._gate.check(passage.sentences)
            if not (only_quoted or self._gate.has_failed(passage)) and all(
                map(_cites_its_figures, passage.sentences)
            ):
                self._task.note_once(self._gate.notes([passage]))
                return self._gate.labelled([passage])
            if self._gate.support(passage) < _NEARLY_SUPPORTED:
                return ()
        terms = terms_of(draft.beams[0].text)
        added = content_terms(terms) - asked or frozenset(terms) - asked  # "six" is a stop word
        cited = [self._task.corpus.sentence_at(s) for one in passages[:1] for s in one.sentences[0].sources]
        holder = max(cited or draft.window.sentences, key=lambda one: len(added.intersection(one.terms)))
        has_it = len(added.intersection(holder.terms)) >= _HELD * len(added) > 0
        return self._quotation(holder) if has_it else ()

    def _other_documents(self, answer: Sequence[SummarySentence]) -> list[list[SourceSentence]]:
        """The sentences of those that it does not cite, and that seem to answer as well."""
        cited = {source.document for one in answer for source in one.sources}
        least = self.found.relevance[self._best[0].index] - _AS_RELEVANT
        near = (one.source.document for one in self._best if self.found.relevance[one.index] >= least)
        others = [document for document in dict.fromkeys(near) if document not in cited][:_MOST_OTHERS]
        return [[one for one in self._best if one.source.document == document] for document in others]

    def _differ(self, first: Sequence[SummarySentence], second: Sequence[SummarySentence]) -> bool:
        texts = join_sentences(first), join_sentences(second)
        ours, theirs = ({number.amounts for number in numbers_in(text)} for text in texts)
        if ours - theirs and theirs - ours:
            return True
        if self._best[0].language != "en":
            return False
        [inference] = self._task.entailment.infer([texts])
        return bool(inference and inference.contradiction > 0.5)

    def _titled(self, answers: Iterable[Sequence[SummarySentence]]) -> list[SummarySentence]:
        return [
            replace(
                one, starts_paragraph=not place, origin="" if place else self._context.title(one.sources[0])
            )
            for answer in answers
            for place, one in enumerate(answer)
        ]

    def _later(self, answer: Sequence[SummarySentence]) -> tuple[SummarySentence, ...]:
        """A later sentence that changes its source and bears on the question, if the writer missed it."""
        cited = [self._task.corpus.sentence_at(source) for one in answer for source in one.sources]
        change = self._context.change(cited[-1])
        if change not in self._best[:_SHOWN] or not change or words_in([change]) > self._task.options.words:
            return ()
        return (replace(change.copied(), starts_paragraph=True, origin="Later"),)

    def _fitting(self, sentences: Iterable[SummarySentence]) -> tuple[SummarySentence, ...]:
        kept: list[SummarySentence] = []
        for sentence in sentences:
            if count_words(join_sentences([*kept, sentence])) <= self._task.options.words or not kept:
                kept.append(sentence)
        return tuple(kept)


def _declines(draft: RewrittenWindow) -> bool:
    return bool(_REFUSAL.search(draft.beams[0].text))


def _cites_its_figures(sentence: SummarySentence) -> bool:
    """The check also accepts a figure from a neighbouring sentence."""
    return not number_faults(sentence.text, " ".join(source.quote for source in sentence.sources))
