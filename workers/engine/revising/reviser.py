"""The changes to a summary's sentences. New ones are linked and checked like those of a draft."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

from summaries.core.layout import parts_in
from summaries.core.request import Progress
from summaries.core.summary import SentenceKind, Summary, SummarySentence, join_sentences
from workers.engine.backends.interfaces import ChatModel
from workers.engine.extracting.scoring.retrieval import retrieve
from workers.engine.extracting.scoring.salience import SalienceModel
from workers.engine.extracting.selection.budget import ceiling
from workers.engine.preparing.task import Task
from workers.engine.revising.sorting import Action, steps_for
from workers.engine.revising.subjects import are_about
from workers.engine.text.readability import dangles
from workers.engine.writing import prompts, tuning
from workers.engine.writing.answer import Answerer
from workers.engine.writing.choosing import length_of, repeats
from workers.engine.writing.more_points import unsaid_points
from workers.engine.writing.reading import Reader
from workers.engine.writing.translating import translated
from workers.engine.writing.writer import CheckedReply, Material, Request, Writer

_NOTHING_ON = "Nothing on “{subject}” was found in the document."
_SAID_ALREADY = "The summary already has what was found on “{subject}”."
_NOT_IN_SUMMARY = "No sentence of the summary is about “{subject}”."
_ALL_ABOUT = "The whole summary is about “{subject}”, so that was not left out."
_SOME_REFUSED = "Some of the new wording did not pass the check, and was not used."
_LENGTH = re.compile(r"to (\d{1,6}) (word|sentence)")
_PROGRESS = Progress("Revising")


class Reviser:
    def __init__(self, task: Task, model: ChatModel, old: Summary) -> None:
        self._task, self._corpus, self._instruction = task, task.corpus, task.options.instruction
        self._writer = Writer(task, model, given=old.sentences)
        self._reader = Reader(self._writer)
        self.sentences = list(old.sentences)
        self.is_list = old.is_list or task.options.chosen_style().is_list
        self.notes: list[str] = []
        self._actions: set[Action] = set()  # that the request asks for

    def run(self, language: str) -> None:
        """`language` is that of the sentences so far."""
        steps = steps_for(self._writer, self._instruction)
        self._actions = {step.action for step in steps}
        if language != self._task.language:
            self.sentences = translated(self._writer, self.sentences, language) or self.sentences
            steps = [step for step in steps if step.action not in (Action.TONE, Action.READER)]
        if steps and self._writer.model.is_large:
            self.is_list = self.is_list or Action.LIST in self._actions
            self._reader.shrinking(self._revise_whole)
        else:
            for action, subject in steps:
                self._take(action, subject)
        self.notes += self._writer.gate.notes(self.sentences)

    def _take(self, action: Action, subject: str) -> None:
        match action:
            case Action.ADD:
                self._add(subject)
            case Action.REMOVE:
                self._remove(subject)
            case Action.SHORTEN:
                self._shorten(subject)
            case Action.LENGTHEN:
                self._insert(unsaid_points(self._writer, self.sentences, tuning.LONGER_PASSAGES))
            case Action.LIST:
                self.sentences = [replace(one, starts_paragraph=True) for one in self.sentences]
                self.is_list = True
            case Action.READER:
                self._reword(prompts.fill(prompts.FOR_READER, reader=subject))
            case _:
                self._reword(prompts.fill(prompts.REWORD, instruction=self._instruction))

    def _revise_whole(self) -> None:
        relevance = retrieve(self._task, self._writer.context, self._instruction)
        best_first = [*self._corpus.cited_by_any(self.sentences), *relevance.best(self._task)]
        material = self._reader.excerpt(best_first, self._reader.limit or math.inf)
        fields = {"summary": self._as_written(self.sentences), "instruction": self._instruction}
        reply = self._rewrite(Request(material, prompts.fill(prompts.REVISE, **fields)), self.sentences, 2)
        if reply.opens_declining and not reply.sentences:
            self.notes.append(_NOTHING_ON.format(subject=self._instruction))
        else:
            self._swap(self.sentences, reply)

    def _add(self, subject: str) -> None:
        """What is added is the answer to a question on it."""
        question = prompts.fill(prompts.ADD, subject=subject.rstrip("?"))
        options = replace(self._task.options, focus=question, words=tuning.ADDED)
        answer = Answerer(replace(self._task, options=options, plan=None, notes=[])).run()
        if not answer.sentences:
            self.notes.append(_NOTHING_ON.format(subject=subject))
        elif not self._insert(answer.sentences):
            self.notes.append(_SAID_ALREADY.format(subject=subject))

    def _remove(self, subject: str) -> None:
        texts = [one.text for one in self.sentences]
        unwanted = list(compress(self.sentences, are_about(self._writer, subject, texts)))
        if not unwanted:
            self.notes.append(_NOT_IN_SUMMARY.format(subject=subject))
        elif len(unwanted) == len(self.sentences):
            self.notes.append(_ALL_ABOUT.format(subject=subject))
        else:
            self._keep([one for one in self.sentences if one not in unwanted])

    def _shorten(self, length: str) -> None:
        """The writer says it more briefly. While that is too long, the least weighty sentence goes."""
        words, count = round(tuning.SHORTER * length_of(self.sentences)), len(self.sentences)
        if (named := _LENGTH.match(length)) and named[2] == "word":
            words = int(named[1])
        elif named:
            words, count = length_of(self.sentences), int(named[1])
        if length_of(self.sentences) > words or len(self.sentences) > count:
            asked = min(count, max(round(words / tuning.SENTENCE), 1))
            sentences = prompts.counted(asked, "short sentence")
            self._reword(prompts.SHORTEN.format(count=sentences, words=min(words, asked * tuning.SENTENCE)))
        salience, opening = SalienceModel(self._task).salience(), self.sentences[0]

        def worth(sentence: SummarySentence) -> tuple[bool, float]:
            sources = [one.index for one in self._corpus.cited_by(sentence)]
            return sentence == opening or sentence.kind is SentenceKind.EDITED, salience[sources].sum()

        for sentence in sorted(self.sentences, key=worth)[:-1]:
            if length_of(self.sentences) > ceiling(words) or len(self.sentences) > count:
                self._keep([one for one in self.sentences if one != sentence])

    def _reword(self, instruction: str) -> None:
        """The writer would reword a person's own sentences too, so it is not shown them."""
        if sentences := [one for one in self.sentences if one.kind is not SentenceKind.EDITED]:
            material = Material(self._as_written(sentences), (), self._reader.sentences)
            self._swap(sentences, self._rewrite(Request(material, instruction), sentences, 1.2))

    def _rewrite(self, request: Request, old: Sequence[SummarySentence], growth: float) -> CheckedReply:
        headings = [name for name in dict.fromkeys(one.aspect for one in old) if name]
        words = round(growth * length_of(old)) + tuning.SENTENCE * (len(headings) + 1)
        return self._writer.write([request], words, _PROGRESS, headings=headings)[0]

    def _swap(self, old: Sequence[SummarySentence], reply: CheckedReply) -> None:
        """An old sentence that the reply lacks goes only if the request may mean that, and nothing failed."""
        new = list(dict.fromkeys(map(self._in_place, reply.usable)))
        lost = {source for one in reply.sentences if one not in reply.usable for source in one.sources}
        said = {source for one in new for source in one.sources}
        if len(reply.usable) < len(reply.sentences):
            self.notes.append(_SOME_REFUSED)
        cuts = bool(self._actions & {Action.REMOVE, Action.SHORTEN})
        is_whole = bool(reply.usable) and not reply.is_cut_off

        def stays(sentence: SummarySentence) -> bool:
            if sentence.kind is SentenceKind.EDITED:
                return sentence not in old or not (cuts and is_whole)
            if self._actions <= {Action.ADD, Action.LENGTHEN}:
                return not repeats(sentence, new)
            if said.intersection(sentence.sources):
                return False
            may_go = is_whole and (cuts or Action.READER in self._actions)
            return not may_go or bool(lost.intersection(sentence.sources))

        for place, sentence in enumerate(self.sentences):
            if sentence not in new and stays(sentence):
                new = [one for one in new if one in self.sentences or not repeats(one, [sentence])]
                new.insert(place, sentence)
        self.sentences = new

    def _in_place(self, sentence: SummarySentence) -> SummarySentence:
        """New wording for an old sentence takes over its heading and its marks."""
        alike = [one for one in self.sentences if set(one.sources).intersection(sentence.sources)]
        if sentence in self.sentences or not alike:
            return self._placed(sentence)
        return replace(
            sentence.in_place_of(alike[0]), starts_paragraph=self.is_list or alike[0].starts_paragraph
        )

    def _keep(self, kept: Sequence[SummarySentence]) -> None:
        """Also drops a written sentence that refers back to one that goes, since it would name another."""
        left: list[SummarySentence] = []
        opens = False
        for before, sentence in zip([None, *self.sentences], self.sentences, strict=False):
            is_orphan = before and before.text not in (one.text for one in left) and dangles(sentence.text)
            opens = opens or sentence.starts_paragraph
            if sentence in kept and not (is_orphan and sentence.kind is not SentenceKind.EDITED):
                left.append(replace(sentence, starts_paragraph=opens))
                opens = False
        self.sentences = left or list(kept)

    def _insert(self, sentences: Sequence[SummarySentence]) -> bool:
        """Those that say something new, each at the end of its heading. False if there is none."""
        count = len(self.sentences)
        for sentence in map(self._placed, sentences):
            if not repeats(sentence, self.sentences):
                ends = [place for place, one in enumerate(self.sentences, 1) if one.aspect == sentence.aspect]
                self.sentences.insert(max(ends, default=len(self.sentences)), sentence)
        return len(self.sentences) > count

    def _placed(self, sentence: SummarySentence) -> SummarySentence:
        """Under the heading that suits its sources, or else that of the nearest sentence in the source."""
        if sentence in self.sentences:
            return sentence
        sources, plan = [one.index for one in self._corpus.cited_by(sentence)], self._task.plan

        def distance(other: SummarySentence) -> float:
            return min(
                (abs(one.index - sources[0]) for one in self._corpus.cited_by(other)), default=math.inf
            )

        heading = sentence.aspect or (
            plan.heading_of(sources) if plan else min(self.sentences, key=distance).aspect
        )
        return replace(sentence, aspect=heading, starts_paragraph=self.is_list)

    def _as_written(self, sentences: Sequence[SummarySentence]) -> str:
        mark = "- " if self.is_list else ""
        lines = []
        for part in parts_in(sentences, None):
            lines += [f"## {part.heading}"] if part.heading else []
            lines += (mark + join_sentences(sentences[place] for place in own) for own in part.paragraphs)
        return "\n".join(lines)
