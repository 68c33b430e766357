"""The loop for a style. The draft is sorted under the headings, and each then gets a draft of its own."""

from collections.abc import Sequence
from dataclasses import replace
from heapq import nlargest
from itertools import islice

import numpy as np

from summaries.core.request import Progress
from summaries.core.summary import SummarySentence, join_sentences
from workers.engine.backends.interfaces import ChatModel
from workers.engine.extracting.scoring.retrieval import retrieve
from workers.engine.extracting.selection.assembly import FIRM_LENGTH_PENALTY, Assembler
from workers.engine.extracting.selection.budget import ceiling
from workers.engine.extracting.selection.extraction import candidates_by_heading, units_of
from workers.engine.extracting.selection.headed import one_for_each, under_headings
from workers.engine.extracting.selection.passages import Passage
from workers.engine.preparing.corpus import SourceSentence, words_in
from workers.engine.preparing.plan import ELSEWHERE, steered
from workers.engine.preparing.task import Task
from workers.engine.preparing.window import RewrittenWindow, Window
from workers.engine.text.overlap import REPEATS_ABOVE
from workers.engine.text.speakers import is_first_person
from workers.engine.text.terms import content_terms, grams_of, terms_of
from workers.engine.writing import pool, prompts
from workers.engine.writing.loop import WriterLoop
from workers.engine.writing.placement import PLAINLY_BELONGS, Placement
from workers.engine.writing.seq2seq.linking import tidied

_MAY_BELONG = -0.12  # from a sentence's best fit, for the writer to read it for another heading
_COPIED = 2  # sentences that each heading offers
_ALSO_BELONGS = 0.1  # for a sentence to fill an empty heading as well as its own
_HEADING_WORDS = 130, 1000  # that a slow and a fast writer read for each
FEWEST_WORDS = 20
_APART = 0.5  # a factor on the likeness of two points under different headings
_LATER = 0.9  # a factor for each step down a heading's draft, which has the most important first


class HeadedLoop(WriterLoop):
    def __init__(self, task: Task, model: ChatModel, language: str) -> None:
        super().__init__(task, model, language)
        assert task.plan
        self._plan = task.plan
        self._chosen: list[Passage] = []
        self._answers: dict[int, list[SourceSentence]] = {}
        self._placement = Placement(task.corpus, task.plan, self._model.salience())

    def _is_empty(self, place: int) -> bool:
        return place not in map(self._placement.place, self._chosen)

    def _extract(self) -> tuple[SummarySentence, ...]:
        """The sources of what was written are known to belong under its heading."""
        fits = self._placement.believed(self._plan.fits)
        for passage in self._chosen if self._plan.fit else ():
            index = passage.indices[-1]
            fits[index, self._placement.place(passage)] = max(fits[index].max(), 0) + 1e-3
        if self._rounds[1:]:  # a weak candidate that the writer has passed over does not fill a heading
            empty = [
                place
                for place, one in enumerate(self._plan.headings)
                if one.examples and one.looks_for and self._is_empty(place)
            ]
            fits[:, empty] = np.where(fits[:, empty] < PLAINLY_BELONGS, ELSEWHERE, fits[:, empty])
        self._task.plan = replace(self._plan, fits=fits)
        return super()._extract()

    def _arranged(self, chosen: Sequence[Passage]) -> tuple[SummarySentence, ...]:
        ordered = sorted(chosen, key=lambda one: one.indices[0])
        placed = [(self._placement.place(one) or 0, self._gate.labelled([one])) for one in ordered]
        return under_headings(self._plan, placed)

    def _write_drafts(self) -> list[RewrittenWindow]:
        drafts = super()._write_drafts()
        self._draft, self._others = self._placement.points(self._draft), self._placement.points(self._others)
        for place in (place for place, heading in enumerate(self._plan.headings) if heading.is_main):
            for lead in self._placement.points(self._leads):
                self._placement.fits[lead.sentences][place] = 1
        return drafts

    def _offer(
        self, draft: RewrittenWindow, asked_for: int | None, other_beams: float, best: float = 1
    ) -> None:
        for beam, passages in enumerate(self._passages(draft)):
            points = enumerate(self._placement.points(passages, asked_for))
            self._others += (
                pool.discounted(one, (other_beams if beam else best) * _LATER**step, self._is_list)
                for step, one in points
            )

    def _revise(self, chosen: Sequence[Passage]) -> list[RewrittenWindow]:
        """Drafts each heading from the sentences that fit it, and restates what the summary still lacks."""
        asked = {
            place: window
            for place in range(len(self._plan.headings))
            if (window := self._window_for(place, chosen))
        }
        words = max(self._task.options.words // len(self._plan.headings), FEWEST_WORDS)
        headings = [self._plan.headings[place] for place in asked]
        drafts = self._writer.draft_headings(
            list(asked.values()), headings, words, Progress("Filling the headings", 2)
        )
        for place, draft in zip(asked, drafts, strict=True):
            self._offer(draft, place, pool.OTHER_BEAM)
            self._drafted.append(set(grams_of(terms_of(draft.beams[0].text))))
            if draft.beams[0].text.startswith(prompts.NOTHING):
                self._placement.declined.append(place)
        sentences, read = (
            self._task.corpus.sentences,
            {one for own in asked.values() for one in own.sentences},
        )
        failed = [
            sentences[one.indices[-1]] for one in (*self._draft, *self._others) if self._gate.has_failed(one)
        ]
        missing = (one for one in self._missing(chosen, self._most_revisions, failed) if one not in read)
        wanted = [
            one for one in islice(missing, self._most_revisions // 2) if not self._contradicts(one, chosen)
        ]
        restated = self._writer.restate(wanted, Progress("Repairing", 2))
        for one in restated:
            self._offer(one, None, pool.RESTATED, pool.RESTATED)
        return [*drafts, *restated]

    def _window_for(self, place: int, chosen: Sequence[Passage]) -> Window | None:
        heading, fits = self._plan.headings[place], self._plan.fits[:, place]
        if not heading.looks_for or (heading.is_main and place in map(self._placement.place, chosen)):
            return None
        worth, taken = steered(self._salience, fits), set[SourceSentence]()
        least = np.maximum(self._plan.fits.max(axis=1), 0) + _MAY_BELONG
        slow, fast = _HEADING_WORDS
        room = slow if self._chat.is_slow else min(fast, self._chat.context_tokens // 4)
        near = (
            one
            for one in self._task.corpus.distinct
            if fits[one.index] >= least[one.index] and one.language == self._language
        )
        for sentence in [
            *self._retrieved(place),
            *nlargest(room // 8, near, key=lambda one: worth[one.index]),
        ]:
            unit = {sentence, *self._context.needed_by(sentence)}
            if words_in(taken | unit) <= (room if taken else 2 * room):
                taken |= unit
        return Window(tuple(sorted(taken))) if taken else None

    def _retrieved(self, place: int) -> list[SourceSentence]:
        """Of the sentences under a heading, the best answer to what it looks for, taken as a question."""
        if place not in self._answers:
            relevance = retrieve(
                self._task, self._context, f"{self._plan.headings[place].looks_for}?"
            ).relevance
            own = (
                one
                for one in self._task.corpus.distinct
                if self._plan.place(one.index) == place
                and one.language == self._language
                and not self._task.corpus.leads_in(one)
            )
            self._answers[place] = nlargest(
                1, own, key=lambda one: relevance[one.index] + self._plan.fits[one.index, place]
            )
        return self._answers[place]

    def _best_summary(self) -> tuple[list[Passage], float]:
        """Only what is chosen is checked."""
        self._chosen, score = self._choose(
            [*self._draft, *self._others, *(self._copies() if self._rounds else ())]
        )
        if self._rounds and self._plan.fit:
            self._fill_from_others()
        return self._chosen, score

    def _fill_from_others(self) -> None:
        """A sentence can serve two headings, as one that names both the parties and the term does."""
        believed = self._placement.believed(self._plan.fits)
        for place in filter(self._plan.seeks, range(len(self._plan.headings))):
            fits = believed[:, place]
            users = [one for one in self._chosen if fits.argmax() in one.indices]
            if not users or not self._is_empty(place) or fits.max() < _ALSO_BELONGS:
                continue
            room = ceiling(self._task.options.words) - sum(one.words for one in self._chosen)
            sentence = self._task.corpus.sentences[fits.argmax()]
            for passage in units_of(self._task, [sentence], self._context, self._form)[:1]:
                content = content_terms(passage.terms)
                if passage.words <= room and len(content & set(users[0].terms)) <= REPEATS_ABOVE * len(
                    content
                ):
                    self._placement.fits[passage.sentences] = np.eye(len(self._plan.headings))[place]
                    self._chosen.append(passage)

    def _copies(self) -> list[Passage]:
        """The source's words for what plainly belongs under a heading, in case nothing written says it."""
        plan, copies = replace(self._plan, fits=self._placement.believed(self._plan.fits)), []
        for place, own in enumerate(candidates_by_heading(self._task, plan, self._salience)):
            is_empty = self._is_empty(place)
            least = PLAINLY_BELONGS if plan.headings[place].examples else 0 if is_empty else np.inf
            plain = [
                one
                for one in dict.fromkeys([*self._answers.get(place, ()), *own])
                if plan.fits[one.index, place] >= least and plan.seeks(place)
            ][:_COPIED]
            for passage in units_of(self._task, plain, self._context, self._form):
                self._placement.fits[passage.sentences] = plan.fits[list(passage.indices)].max(axis=0)
                is_spoken = any(is_first_person(one.text) for one in passage.sentences)
                copies.append(
                    pool.discounted(passage, pool.COPIED if is_spoken else pool.RESTATED, self._is_list)
                )
        return copies

    def _form(self, sentence: SourceSentence) -> SummarySentence:
        return tidied(sentence) if sentence.language == "en" else sentence.copied()

    def _choose(self, offered: Sequence[Passage]) -> tuple[list[Passage], float]:
        distinct = {join_sentences(one.sentences): one for one in reversed(offered)}
        self._placement.lend([one for one in distinct.values() if not self._gate.has_failed(one)])
        places = {
            one: place
            for one in distinct.values()
            if (place := self._placement.place(one)) is not None and self._placement.matters(one, place)
        }
        if not places:
            return [], 0.0
        worths = {
            one: one.readability
            * self._salience[one.indices[0]] ** 0.5
            * (self._placement.fits[one.sentences][place] + 0.1)
            for one, place in places.items()
        }
        passages = sorted(places, key=lambda one: -worths[one])
        required = one_for_each(self._plan, {one: places[one] for one in passages})
        own, budget = np.array([places[one] for one in passages]), self._task.options.words
        cosines = pool.cosines(self._task, passages, self._draft) * np.where(own[:, None] == own, 1, _APART)
        assembler = Assembler(
            passages, self._expected(passages), budget, self._salience, required, cosines, FIRM_LENGTH_PENALTY
        )
        chosen = self._gate.assemble(assembler)
        return chosen, round(max(0.0, assembler.score(chosen)), 4)
