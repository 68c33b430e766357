"""Asks a chat model, and gives back its sentences in its own order, each linked and checked."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from summaries.core.languages import language_name
from summaries.core.request import Progress
from summaries.core.summary import Candidate, SentenceKind, SummarySentence
from summaries.core.text.qualifiers import denies
from workers.engine.backends.interfaces import Beam, ChatModel, Partial
from workers.engine.checking.gate import Gate
from workers.engine.preparing.corpus import SourceSentence, words_in
from workers.engine.preparing.rendering import as_text
from workers.engine.preparing.task import Task
from workers.engine.text.captions import with_scale
from workers.engine.text.notation import with_own_separators
from workers.engine.text.readability import dangles
from workers.engine.text.sentences import split_sentences
from workers.engine.text.terms import terms_of
from workers.engine.text.tidy import capitalised, uncapitalised
from workers.engine.text.voice import is_first_person
from workers.engine.writing import prompts, tuning
from workers.engine.writing.replies import ReplySentence, statements_in, verdicts_in
from workers.engine.writing.seq2seq.generation import note_faults

LEAST_LANGUAGE = 0.1  # share of the text that a language needs, to be rewritten
_REPORT_SECONDS = 1


@dataclass(frozen=True, eq=False)
class Material:
    """What one prompt gives the writer to read: some of the source, or notes on it."""

    text: str
    numbered: Sequence[Sequence[SourceSentence]]  # what each number in the text stands for
    sentences: Sequence[SourceSentence]  # that a reply may rest on


class Request(NamedTuple):
    material: Material
    instruction: str


@dataclass
class CheckedReply:
    """The best reply to one request."""

    statements: list[ReplySentence] = field(default_factory=list)
    sentences: list[SummarySentence] = field(default_factory=list)  # one for each statement, passed or not
    usable: list[SummarySentence] = field(default_factory=list)  # those that were not refused
    declined: list[str] = field(default_factory=list)  # headings, or "", for which the writer found nothing
    opens_declining: bool = False
    is_cut_off: bool = False
    log_probability: float = 0.0  # per token


def sole_writer(task: Task) -> ChatModel | None:
    """The chat model for the task's language, if it reads nearly all of the corpus."""
    model = task.writer_for(task.language)
    return (
        model if model and words_in(task.readable(model)) > (1 - LEAST_LANGUAGE) * task.corpus.words else None
    )


class Writer:
    def __init__(
        self, task: Task, model: ChatModel, gate: Gate | None = None, given: Sequence[SummarySentence] = ()
    ) -> None:
        """A reply that repeats a `given` sentence gets that one back, with its sources and its marks."""
        self.task, self.model, self.language, self.gate = task, model, task.language, gate or Gate(task)
        self.context = self.gate.context
        self.stamina = tuning.LARGE if model.is_large else tuning.SMALL
        self.read: list[Sequence[SourceSentence]] = []  # for the trace: each request's sentences,
        self.candidates: list[Candidate] = []  # and the replies
        self._antecedents: dict[str, str] = {}  # for a sentence that refers back, the one before it
        self._links: dict[tuple[ReplySentence, Material], SummarySentence] = {}
        self._given = {  # a person may have typed several sentences as one
            tuple(terms_of(one.text[start:end])): one
            for one in given
            for start, end in split_sentences(one.text, self.language)
        }

    @property
    def language_wish(self) -> str:
        return "" if self.task.is_english else prompts.LANGUAGE.format(language=language_name(self.language))

    def in_reading_order(self, sentences: Iterable[SourceSentence]) -> list[SourceSentence]:
        """A small model writes from the top until its room is used up, so a newest message stays on top."""
        return self.task.corpus.in_time_order(sentences) if self.model.is_large else sorted(sentences)

    def material(self, sentences: Sequence[SourceSentence]) -> Material:
        ordered = self.in_reading_order(sentences)
        text = as_text(self.context, ordered, numbered=self.model.is_large)
        return Material(text, [[one] for one in ordered], sorted(sentences))

    def write(
        self,
        requests: Sequence[Request],
        words: int,
        progress: Progress,
        beams: int = 1,
        preface: str = "",
        headings: Sequence[str] = (),
        is_shown: bool = False,
    ) -> list[CheckedReply]:
        """`words` is the length after which a reply begins no further sentence.

        If it `is_shown`, each sentence of a lone reply is checked and reported as soon as it is written.
        """
        if not requests:
            return []
        drafts = []
        wish = (prompts.CITE if self.model.is_large else "") + self.language_wish
        citing = [Request(material, instruction + wish) for material, instruction in requests]
        preview = partial(self._passed_so_far, requests[0].material, headings) if is_shown else None
        replies = self.complete(citing, words, progress, beams, preface, preview)
        for request, own in zip(requests, replies, strict=True):
            self.candidates += (Candidate(len(self.read), text, round(score, 3)) for text, score, _ in own)
            self.read.append(request.material.sentences)
        note_faults(self.task, [own[0] for own in replies])
        for request, (best, *_) in zip(requests, replies, strict=True):
            drafts.append(self._linked(best, request.material, headings))
        self.task.report(Progress("Checking", progress.round))
        self._check(sentence for draft in drafts for sentence in draft.sentences)
        if self.model.is_large:
            self._ask_opinions(requests, drafts, progress)
        for draft in drafts:
            self._refuse_unclear(draft.sentences)
            draft.sentences = list(map(self.gate.marked, draft.sentences))
            draft.usable = self.usable(draft.sentences)
        return drafts

    def usable(self, sentences: Iterable[SummarySentence]) -> list[SummarySentence]:
        return [one for one in sentences if not self.gate.is_refused(one)]

    def complete(
        self,
        requests: Sequence[Request],
        words: int,
        progress: Progress,
        beams: int = 1,
        preface: str = "",
        preview: Callable[[str], tuple[SummarySentence, ...]] | None = None,
    ) -> list[list[Beam]]:
        """The replies as they come."""
        openings = [preface + prompts.fill(prompts.TEXT, text=one.material.text) for one in requests]
        asked = [opening + one.instruction for opening, one in zip(openings, requests, strict=True)]
        due = 0.0

        def tick(written: Partial) -> None:
            nonlocal due
            if time.monotonic() > due:  # a report lets the job be cancelled, but is a write to the database
                checked = preview(written.text) if preview else ()
                self.task.report(replace(progress, done=written.done, checked=checked))
                due = time.monotonic() + _REPORT_SECONDS

        shared = preface or (openings[0] if len(set(openings)) == 1 else "")
        replies = self.model.complete(
            asked, words, 1 if "beams" in self.task.without else beams, tick, shared
        )
        return replies

    def _passed_so_far(
        self, material: Material, headings: Sequence[str], start: str
    ) -> tuple[SummarySentence, ...]:
        """Of a reply's start. The gate keeps its verdicts, so no sentence is checked twice."""
        sentences = self._linked(Beam(start, 0, cut_off=True), material, headings).sentences
        self._check(sentences)
        clear = [one for one in sentences if one.sources and not is_first_person(one.text)]
        passed = [one for one in map(self.gate.marked, clear) if not (one.doubtful or dangles(one.text))]
        is_list = self.task.options.chosen_style().is_list
        return tuple(
            replace(one, starts_paragraph=is_list and one.starts_paragraph)
            for one in self.still_clear(passed)
            if one.aspect or not headings
        )

    def _check(self, sentences: Iterable[SummarySentence]) -> None:
        if "check" not in self.task.without:
            self.gate.check(one for one in sentences if one not in self._given.values())

    def link(self, statement: ReplySentence, material: Material) -> SummarySentence:
        """It has no sources if none was found."""
        if given := self._given.get(tuple(terms_of(statement.text))):
            return given
        key = statement, material
        if key not in self._links:
            self._links[key] = self._find_sources(statement, material)
        return self._links[key]

    def _find_sources(self, statement: ReplySentence, material: Material) -> SummarySentence:
        numbers = [number for number in statement.numbers if 0 < number <= len(material.numbered)]
        named = [one for number in numbers for one in material.numbered[number - 1]]
        cited = self.gate.evidence.sources(statement.text, material.sentences, named)
        label, _, rest = statement.text.partition(": ")
        title = terms_of(self.context.title(material.sentences[0].source))
        repeats_title = rest[:1].isupper() and terms_of(label) == title
        text = with_scale(
            capitalised(rest if repeats_title else statement.text), [(one.caption, one.text) for one in cited]
        )
        kind, sources = SentenceKind.REWRITTEN, tuple(one.source for one in cited)
        for original in cited:
            text = with_own_separators(text, self.language, original.text, original.language)
            if terms_of(original.text) == terms_of(text) and original.text[-1] == text[-1]:
                text, kind, sources = original.text, SentenceKind.COPIED, (original.source,)
        return SummarySentence(
            text, kind, sources, starts_paragraph=statement.opens_line, aspect=statement.heading
        )

    def _linked(self, reply: Beam, material: Material, headings: Sequence[str]) -> CheckedReply:
        draft = CheckedReply(is_cut_off=reply.cut_off, log_probability=reply.log_probability)
        for statement in statements_in(reply, self.language, headings):
            if statement.declines:
                draft.declined.append(statement.heading)
                draft.opens_declining = not draft.statements or draft.opens_declining
                continue
            if (
                not self.model.is_large
            ):  # it often says yes and then shows the opposite, and no check sees that
                statement = statement._replace(text=statement.text.removeprefix("Yes, "))
            whole = statement
            if statement.lead_in and (self.gate.question or denies(statement.lead_in)):
                statement = statement._replace(text=uncapitalised(statement.text, material.text))
                whole = statement._replace(text=f"{statement.lead_in} {statement.text}")
            draft.statements.append(statement)
            draft.sentences.append(self.link(whole, material))
        return draft

    def _ask_opinions(
        self, requests: Sequence[Request], drafts: Sequence[CheckedReply], progress: Progress
    ) -> None:
        """A large model reads its own sentences against the text. A small one does not see its errors."""
        asked: list[tuple[Request, list[SummarySentence]]] = []
        for request, draft in zip(requests, drafts, strict=True):
            if own := list(filter(self.gate.is_open_to_opinion, draft.sentences)):
                listed = "\n".join(f"{number}. {one.text}" for number, one in enumerate(own, 1))
                asked.append(
                    (Request(request.material, prompts.fill(prompts.VERDICTS, statements=listed)), own)
                )
        if not asked:
            return
        words = tuning.VERDICT * max(len(own) for _, own in asked)
        replies = self.complete([request for request, _ in asked], words, progress)
        for (_, own), (reply, *_) in zip(asked, replies, strict=True):
            for number, agrees in verdicts_in(reply).items():
                if 0 < number <= len(own):
                    self.gate.add_opinion(own[number - 1], agrees)

    def _refuse_unclear(self, sentences: Sequence[SummarySentence]) -> None:
        """Refuses what would mislead in this place, although the source has its words."""
        question, before = self.gate.question, None
        cited = self.task.corpus.cited_by_any(self.usable(sentences))
        for sentence in sentences:
            has_antecedent = not self.gate.is_refused(before) if before else bool(question)
            if self.gate.is_refused(sentence) or sentence in self._given.values():
                pass
            elif not sentence.sources:
                self.gate.refuse(sentence, "No source was found for it.")
            elif is_first_person(sentence.text) and not is_first_person(question):
                self.gate.refuse(sentence, "It does not say who “I” or “we” is.")
            elif dangles(sentence.text) and not has_antecedent:
                self.gate.refuse(sentence, "It leans on a sentence that is not there.")
            elif self._lacks_companions(sentence, cited):
                self.gate.refuse(sentence, "It is copied without a sentence that it needs.")
            elif dangles(sentence.text) and before:
                self._antecedents[sentence.text] = before.text
            before = sentence

    def still_clear(self, shown: Sequence[SummarySentence]) -> list[SummarySentence]:
        """Without those that have since lost the sentence before them, or one that a copy needs."""
        kept: list[SummarySentence] = []
        cited = self.task.corpus.cited_by_any(shown)
        for sentence in shown:
            before = kept[-1].text if kept else ""
            if self._antecedents.get(sentence.text, before) == before and not self._lacks_companions(
                sentence, cited
            ):
                kept.append(sentence)
        return kept

    def _lacks_companions(self, sentence: SummarySentence, cited: set[SourceSentence]) -> bool:
        if sentence.kind is not SentenceKind.COPIED:
            return False
        return not cited.issuperset(self.context.unit(self.task.corpus.sentence_at(sentence.sources[0])))
