"""An answer to a question: written from the whole text where that fits, and checked, or else quoted."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from summaries.core.request import Progress
from summaries.core.summary import Summary, SummarySentence, join_sentences
from workers.engine.checking.gate import Gate
from workers.engine.extracting.scoring.retrieval import retrieve
from workers.engine.extracting.selection.budget import shorten
from workers.engine.preparing.context import Context
from workers.engine.preparing.corpus import SourceSentence, words_in
from workers.engine.preparing.task import Task
from workers.engine.text.numbers import numbers_in
from workers.engine.text.questions import follows_up
from workers.engine.writing import prompts, tuning
from workers.engine.writing.choosing import choose
from workers.engine.writing.reading import Reader
from workers.engine.writing.writer import Draft, Material, Request, Writer

_QUOTED = "No chat model is set to write this language, so the answer is a quotation."
_DIFFER = "The documents differ on this, so each answer is given with its own source."
_PARTIAL = "The answer may be partial: {why}."


class Answerer:
    def __init__(self, task: Task, earlier: Sequence[str] = ()) -> None:
        """The question is the task's focus. `earlier` is the last question and its answer."""
        self._task, self._context, self._question = task, Context(task), task.options.focus
        self._earlier = earlier if earlier and follows_up(self._question) else ()
        self.found = retrieve(task, self._context, " ".join([*self._earlier[:1], self._question]))
        self._best = self.found.best(task)

    def run(self) -> Summary:
        """With no sentences if the documents do not say. The extractive side is the nearest passages."""
        task, nearest = self._task, self._quoted(self._best[: tuning.SHOWN_PASSAGES])
        task.report(Progress("Answering", extractive=nearest))
        if self.found.is_unrelated:
            return Summary((), extractive=nearest)
        if not (model := task.writer_for(self._best[0].language)):
            quoted = self._quotation(self._best[0]) if self.found.seems_answered else ()
            return Summary(quoted, notes=(_QUOTED,) if quoted else (), extractive=nearest)
        writer = Writer(task, model, self._best[0].language, Gate(task, question=self._question))
        reader = Reader(writer)
        [draft] = reader.shrinking(lambda: self._ask(writer, [self._material(writer, reader)]))
        passed = _joined(draft) if writer.model.is_large or _opens_with_an_answer(draft) else []
        answer = choose(passed, task.options.words) or self._source_of_doubted(writer, draft)
        others = [reader.excerpt(own, tuning.PASSAGE) for own in self._other_documents(answer)]
        answers = [answer]
        for other in self._ask(writer, others):
            if other.passed and all(self._differ(other.passed, given) for given in answers):
                answers.append(other.passed)
        summary = Summary(tuple(answer), extractive=nearest, reading=reader.finish())
        notes = list(writer.gate.notes(answer))
        if len(answers) > 1:  # half of a disagreement would mislead, so these are not cut to the length
            return replace(summary, sentences=self._titled(answers), notes=(_DIFFER, *notes))
        if answer and reader.is_partial:
            notes.append(_PARTIAL.format(why="the rest of the text may have more"))
        elif answer and len(draft.passed) < len(draft.sentences):
            notes.append(_PARTIAL.format(why="some of what was written failed the check"))
        elif answer and (draft.is_cut_off or len(answer) < len(passed)):
            notes.append(_PARTIAL.format(why="there was no room for all of it"))
        elif answer and draft.declined:
            notes.append(_PARTIAL.format(why="nothing was found on a part of the question"))
        return replace(summary, sentences=(*answer, *self._later(answer)), notes=tuple(notes))

    def _material(self, writer: Writer, reader: Reader) -> Material:
        """Notes on every part take a small model minutes, so it takes them only when asked to."""
        if reader.limit is None or (
            words_in(reader.sentences) <= reader.limit
            and (writer.model.is_large or reader.fits(reader.sentences))
        ):
            return reader.material(reader.sentences, self._task.options.words)
        sentences = self._task.corpus.sentences
        best = [one for one in self._best if one.language == writer.language]
        first = best[: tuning.SHOWN_PASSAGES]
        beside = [one for own in first for one in sentences[max(own.index - 1, 0) : own.index + 2]]
        return reader.excerpt([*first, *beside, *best], writer.stamina.passages)

    def _ask(self, writer: Writer, materials: Sequence[Material]) -> list[Draft]:
        earlier = self._earlier and prompts.EARLIER.format(question=self._earlier[0], answer=self._earlier[1])
        may_decline = prompts.MAY_DECLINE if writer.model.is_large else ""
        instruction = prompts.fill(
            prompts.ANSWER, earlier=earlier or "", question=self._question, may_decline=may_decline
        )
        requests = [Request(material, instruction) for material in materials]
        return writer.write(requests, self._task.options.words, Progress("Answering"), with_lead_ins=True)

    def _source_of_doubted(self, writer: Writer, draft: Draft) -> list[SummarySentence]:
        """Where the answer failed narrowly, its source that bears most on the question."""
        doubted = filter(writer.gate.is_undecided, [] if draft.opens_declining else draft.sentences)
        cited = {one for sentence in doubted for one in self._task.corpus.cited_by(sentence)}
        agreed = [one for one in self._best[: tuning.SHOWN_PASSAGES] if one in cited]
        return list(self._quotation(agreed[0])) if agreed else []

    def _quoted(self, sentences: Iterable[SourceSentence]) -> tuple[SummarySentence, ...]:
        shown: dict[SourceSentence, SummarySentence] = {}
        for sentence in sentences:
            new = [one for one in self._context.unit(sentence) if one not in shown]
            shown |= {one: self._signed(one, opens=not place) for place, one in enumerate(new)}
        return tuple(shown.values())

    def _signed(self, sentence: SourceSentence, opens: bool) -> SummarySentence:
        is_unnamed = opens and not sentence.text.startswith(f"{sentence.speaker}:")
        name = (sentence.speaker or self._context.sender(sentence) or sentence.caption) if is_unnamed else ""
        return replace(sentence.copied(), starts_paragraph=opens, origin=name)

    def _quotation(self, sentence: SourceSentence) -> tuple[SummarySentence, ...]:
        corpus, budget = self._task.corpus, self._task.options.words
        for members in (self._context.unit(sentence), corpus.with_lead_ins(sentence)):
            if words_in(members) <= budget:
                return tuple(self._signed(one, opens=not place) for place, one in enumerate(members))
        return (shorten(corpus, corpus.with_lead_ins(sentence)[0], budget * 100 // 115),)

    def _other_documents(self, answer: Sequence[SummarySentence]) -> list[list[SourceSentence]]:
        """The sentences of those that it does not cite, and that seem to answer as well."""
        cited = {source.document for one in answer for source in one.sources}
        least = self.found.relevance[self._best[0].index] - tuning.AS_RELEVANT
        near = (one.source.document for one in self._best if self.found.relevance[one.index] >= least)
        others = [document for document in dict.fromkeys(near) if cited and document not in cited]
        return [
            [one for one in self._best if one.source.document == document]
            for document in others[: tuning.SHOWN_PASSAGES - 1]
        ]

    def _differ(self, first: Sequence[SummarySentence], second: Sequence[SummarySentence]) -> bool:
        texts = join_sentences(first), join_sentences(second)
        ours, theirs = ({number.amounts for number in numbers_in(text)} for text in texts)
        if ours - theirs and theirs - ours:
            return True
        if self._best[0].language != "en":
            return False
        [inference] = self._task.entailment.infer([texts])
        return bool(inference and inference.contradiction > 0.5)

    def _titled(self, answers: Iterable[Sequence[SummarySentence]]) -> tuple[SummarySentence, ...]:
        return tuple(
            replace(
                one, starts_paragraph=not place, origin="" if place else self._context.title(one.sources[0])
            )
            for answer in answers
            for place, one in enumerate(answer)
        )

    def _later(self, answer: Sequence[SummarySentence]) -> tuple[SummarySentence, ...]:
        """A later sentence that changes its source and bears on the question, if the writer missed it."""
        cited = sorted(one for sentence in answer for one in self._task.corpus.cited_by(sentence))
        change = self._context.change(cited[-1]) if cited else None
        if change is None or change not in self._best[: tuning.SHOWN_PASSAGES]:
            return ()
        later = replace(change.copied(), starts_paragraph=True, origin="Later")
        return (later,) if later in choose([*answer, later], self._task.options.words) else ()


def _opens_with_an_answer(draft: Draft) -> bool:
    """What a small model writes after a refusal, or after a wrong answer, is only about the same subject."""
    if draft.opens_declining or not draft.sentences:
        return False
    return draft.sentences[0].checks_passed is not False or bool(draft.statements[0].lead_in)


def _joined(draft: Draft) -> list[SummarySentence]:
    """What passed. The items of a list were checked one by one, and are now one sentence."""
    answer: list[SummarySentence] = []
    lead_in = ""
    for statement, sentence in zip(draft.statements, draft.sentences, strict=True):
        if sentence.checks_passed is False:
            continue
        if lead_in and statement.lead_in == lead_in:
            last = answer.pop()
            sources = sorted({*last.sources, *sentence.sources}, key=lambda one: (one.document, one.start))
            sentence = replace(last, text=f"{last.text[:-1]}; {statement.text}", sources=tuple(sources))
        answer.append(replace(sentence, starts_paragraph=False))
        lead_in = statement.lead_in
    return answer
