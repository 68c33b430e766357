"""An answer to a question: written from the whole text where that fits, and checked, or else quoted."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from summaries.core.request import Progress
from summaries.core.summary import Summary, SummarySentence, join_sentences
from summaries.core.text.numbers import numbers_in
from summaries.core.words import count_words
from workers.engine.checking.gate import Gate
from workers.engine.checking.rules import number_faults
from workers.engine.extracting.scoring.retrieval import retrieve
from workers.engine.extracting.selection.budget import shorten
from workers.engine.preparing.corpus import SourceSentence, words_in
from workers.engine.preparing.rendering import as_text
from workers.engine.preparing.task import Task
from workers.engine.text.questions import follows_up
from workers.engine.text.terms import content_terms, terms_of
from workers.engine.writing import prompts, tuning
from workers.engine.writing.choosing import choose, length_of
from workers.engine.writing.reading import Reader
from workers.engine.writing.writer import CheckedReply, Material, Request, Writer

_QUOTED = "No writer is set for this language, so the answer is a quotation."
_DIFFER = "The documents differ on this, so each answer is given with its own source."
_PARTIAL = "The answer may be partial: {why}."


class Answerer:
    def __init__(self, task: Task, earlier: Sequence[str] = ()) -> None:
        """The question is the task's focus. `earlier` is the last question and its answer."""
        self._task, self._question = task, task.options.focus
        self._gate = Gate(task, question=self._question)
        self._context = self._gate.context
        self._earlier = earlier if earlier and follows_up(self._question) else ()
        self.found = retrieve(task, self._context, " ".join([*self._earlier[:1], self._question]))
        self._best = self.found.best(task)

    def run(self) -> Summary:
        """With no sentences if the documents do not say. The extractive side is the nearest passages."""
        task, nearest = self._task, self._quoted(self._best[: tuning.SHOWN_PASSAGES])
        task.report(Progress("Answering", extractive=nearest))
        if self.found.is_unrelated:
            return Summary((), extractive=nearest)
        model = task.writer_for(task.language)
        if not (model and self._best[0] in task.readable(model)):
            quoted = self._quotation(self._best[0]) if self.found.seems_answered else ()
            return Summary(quoted, notes=(_QUOTED,) if quoted else (), extractive=nearest)
        writer = Writer(task, model, self._gate)
        reader = Reader(writer)
        draft = reader.shrinking(lambda: self._draft(writer, self._material(writer, reader)))
        answer, gap = self._answer_in(draft, writer)
        others = [reader.excerpt(own, tuning.PASSAGE) for own in self._other_documents(answer)]
        answers = [answer]
        for other in self._ask(writer, others):
            if other.usable and all(self._differ(other.usable, given) for given in answers):
                answers.append(other.usable)
        summary = Summary(tuple(answer), extractive=nearest, reading=reader.finish(), language=task.language)
        notes = list(writer.gate.notes(draft.usable if answer else ()))
        if len(answers) > 1:  # half of a disagreement would mislead, so these are not cut to the length
            return replace(summary, sentences=self._titled(answers), notes=(_DIFFER, *notes))
        if answer and (reader.is_partial or gap):
            notes.append(_PARTIAL.format(why=gap or "the rest of the text may have more"))
        return replace(summary, sentences=(*answer, *self._later(answer)), notes=tuple(notes))

    def _material(self, writer: Writer, reader: Reader) -> Material:
        """Notes on every part take a small model minutes, so it takes them only when asked to."""
        if reader.limit is None or (
            words_in(reader.sentences) <= reader.limit
            and (writer.model.is_large or reader.fits(reader.sentences))
        ):
            return reader.material(reader.sentences, self._task.options.words)
        sentences = self._task.corpus.sentences
        readable = set(reader.sentences)
        best = [one for one in self._best if one in readable]
        first = best[: tuning.SHOWN_PASSAGES]
        beside = [one for own in first for one in sentences[max(own.index - 1, 0) : own.index + 2]]
        return reader.excerpt([*first, *beside, *best], writer.stamina.passages)

    def _draft(self, writer: Writer, material: Material) -> CheckedReply:
        """A small model often declines wrongly, and is then unsure. So it is asked again, with no way out."""
        [draft] = self._ask(writer, [material])
        if draft.opens_declining and draft.log_probability < tuning.SURE and not writer.model.is_large:
            [draft] = self._ask(writer, [material], may_decline="")
        return draft

    def _ask(
        self, writer: Writer, materials: Sequence[Material], may_decline: str = prompts.MAY_DECLINE
    ) -> list[CheckedReply]:
        earlier = self._earlier and prompts.EARLIER.format(question=self._earlier[0], answer=self._earlier[1])
        fields = {"earlier": earlier or "", "question": self._question, "may_decline": may_decline}
        requests = [Request(material, prompts.fill(prompts.ANSWER, **fields)) for material in materials]
        return writer.write(requests, self._task.options.words, Progress("Answering"))

    def _answer_in(self, draft: CheckedReply, writer: Writer) -> tuple[list[SummarySentence], str]:
        """What passed, or else its sources. With the reason why it may be partial, if there is one."""
        budget, is_small = self._task.options.words, not writer.model.is_large
        # What a small model writes after a refusal, or after a wrong answer, is only on the same subject.
        if not draft.sentences or (is_small and draft.opens_declining):
            return [], ""
        is_list = bool(draft.statements[0].lead_in)
        has_failures = len(draft.usable) < len(draft.sentences)
        if draft.sentences[0].doubtful or (is_list and has_failures):
            quoted = self._sources_of(draft.sentences[:1] if is_small and not is_list else draft.sentences)
            if quoted and length_of(quoted) <= budget:
                return list(quoted), ""
            if is_small and not is_list and draft.sentences[0] not in draft.usable:
                return [], ""
        answer = choose(_joined(draft, budget), budget)
        if has_failures:
            return answer, "some of what was written failed the check"
        if draft.is_cut_off or length_of(_joined(draft, math.inf)) > budget:
            return answer, "there was no room for all of it"
        return answer, "nothing was found on a part of the question" if draft.declined else ""

    def _sources_of(self, sentences: Sequence[SummarySentence]) -> tuple[SummarySentence, ...]:
        """Their sources, if those hold what each adds to the question. Its wording often fails the check."""
        asked = content_terms(terms_of(self._question))
        quoted: set[SourceSentence] = set()
        for sentence in sentences:
            cited = self._task.corpus.cited_by(sentence)
            added = content_terms(terms_of(sentence.text)) - asked
            held = added.intersection(term for one in cited for term in one.terms)
            is_held = bool(held) and len(held) >= tuning.HELD * len(added)
            if not is_held or number_faults(sentence.text, as_text(self._context, cited)):
                return ()
            quoted.update(one for one in cited if held.intersection(one.terms))
        return self._quoted(sorted(quoted))

    def _quoted(self, sentences: Iterable[SourceSentence]) -> tuple[SummarySentence, ...]:
        shown: dict[SourceSentence, SummarySentence] = {}
        for sentence in sentences:
            new = [one for one in self._context.unit(sentence) if one not in shown]
            shown |= {one: self._signed(one, opens=not place) for place, one in enumerate(new)}
        return tuple(shown.values())

    def _signed(self, sentence: SourceSentence, opens: bool) -> SummarySentence:
        is_unnamed = opens and not sentence.text.startswith(f"{sentence.speaker}:")
        name = self._context.sender(sentence) or (
            (sentence.speaker or sentence.caption) if is_unnamed else ""
        )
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
        if self._task.language != "en":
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
        cited = self._task.corpus.in_time_order(self._task.corpus.cited_by_any(answer))
        change = self._context.change(cited[-1]) if cited else None
        if change is None or change not in self._best[: tuning.SHOWN_PASSAGES]:
            return ()
        later = replace(change.copied(), starts_paragraph=True, origin="Later")
        return (later,) if later in choose([*answer, later], self._task.options.words) else ()


def _joined(draft: CheckedReply, most_words: float) -> list[SummarySentence]:
    """What passed. The items of a list were checked one by one, and are now one sentence."""
    answer: list[SummarySentence] = []
    lead_in = ""
    for statement, sentence in zip(draft.statements, draft.sentences, strict=True):
        if sentence not in draft.usable:
            continue
        if lead_in and statement.lead_in == lead_in:
            if length_of(answer) + count_words(statement.text) > most_words:
                continue
            last = answer.pop()
            sources = sorted({*last.sources, *sentence.sources}, key=lambda one: (one.document, one.start))
            is_doubtful, text = sentence.doubtful, f"{last.text[:-1]}; {statement.text}"
            doubted = last.doubted_words or ((0, len(last.text)),) * last.doubtful
            doubted += ((len(last.text) + 1, len(text)),) * is_doubtful
            marked = sentence if is_doubtful else last
            sentence = replace(
                last,
                text=text,
                sources=tuple(sources),
                checks_passed=marked.checks_passed,
                doubtful=marked.doubtful,
                doubt=marked.doubt,
                doubted_words=doubted,
            )
        answer.append(replace(sentence, starts_paragraph=False))
        lead_in = statement.lead_in
    return answer
