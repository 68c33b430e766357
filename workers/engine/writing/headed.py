"""The loop for a style. The draft is sorted under the headings, and each then gets a draft of its own."""

from collections.abc import Sequence
from dataclasses import replace
from heapq import nlargest
from itertools import islice

import numpy as np

from summaries.core.request import Progress
from summaries.core.summary import SentenceKind, SummarySentence, join_sentences
from summaries.core.words import ends_sentence
from workers.engine.arrays import Floats
from workers.engine.backends.interfaces import ChatModel
from workers.engine.corpus import SourceSentence, words_in
from workers.engine.plan import ELSEWHERE, best_place, steered
from workers.engine.rewriting import prompts
from workers.engine.rewriting.linking import tidied
from workers.engine.scoring.retrieval import retrieve
from workers.engine.selection.assembly import FIRM_LENGTH_PENALTY, Assembler
from workers.engine.selection.budget import ceiling
from workers.engine.selection.extraction import candidates_by_heading, units_of
from workers.engine.selection.headed import one_for_each, under_headings
from workers.engine.selection.passages import Passage
from workers.engine.task import Task
from workers.engine.text.overlap import REPEATS_ABOVE
from workers.engine.text.speakers import is_first_person
from workers.engine.text.terms import content_terms, grams_of, terms_of
from workers.engine.window import RewrittenWindow, Window
from workers.engine.writing import pool
from workers.engine.writing.loop import WriterLoop
from workers.engine.writing.reading import choose_windows

_ASKED_FOR = 0.08  # added to a sentence's fit under the heading that it was written for
_OWN_SHARE = 0.7  # of a written sentence's fit. The rest is its source's
_MAY_BELONG = -0.12  # from a sentence's best fit, for the writer to read it for another heading
_PLAINLY_BELONGS, _SURELY_BELONGS = 0.2, 0.3
_COPIED = 2  # sentences that each heading offers
_LEAST_WEIGHT = 0.6  # of the mean: what an average sentence keeps once the headings have steered
_ALSO_BELONGS = 0.1  # for a sentence to fill an empty heading as well as its own
_HEADING_WORDS = 130, 1000  # that a slow and a fast writer read for each
_CHAPTER_TOKENS = 250, 3000
_CHAPTERS_AT_ONCE = 8
_FEWEST_WORDS = 20
_LEAST_POINT_WORDS = 5
_APART = 0.5  # a factor on the likeness of two points under different headings
_LATER = 0.9  # a factor for each step down a heading's draft, which has the most important first


class HeadedLoop(WriterLoop):
    def __init__(self, task: Task, model: ChatModel, language: str) -> None:
        super().__init__(task, model, language)
        assert task.plan
        self._plan = task.plan
        self._fits: dict[tuple[SummarySentence, ...], Floats] = {}
        self._chosen: list[Passage] = []
        self._answers: dict[int, list[SourceSentence]] = {}
        self._declined: list[int] = []  # the headings for which the writer found nothing
        self._weights = self._model.salience() * len(task.corpus.sentences)

    def _place(self, passage: Passage) -> int | None:
        return best_place(self._believed(self._fits[passage.sentences]))

    def _believed(self, fits: Floats) -> Floats:
        """Where the writer found nothing for a heading, only what surely belongs there stays."""
        is_declined = np.isin(np.arange(fits.shape[-1]), self._declined)
        return np.where(is_declined & (fits < _SURELY_BELONGS), ELSEWHERE, fits)

    def _extract(self) -> tuple[SummarySentence, ...]:
        """The sources of what was written are known to belong under its heading."""
        fits = self._believed(self._plan.fits)
        for passage in self._chosen if self._plan.fit else ():
            index = passage.indices[-1]
            fits[index, self._place(passage)] = max(fits[index].max(), 0) + 1e-3
        if self._rounds[1:]:  # a weak candidate that the writer has passed over does not fill a heading
            empty = [
                place
                for place, one in enumerate(self._plan.headings)
                if one.examples and one.looks_for and place not in map(self._place, self._chosen)
            ]
            fits[:, empty] = np.where(fits[:, empty] < _PLAINLY_BELONGS, ELSEWHERE, fits[:, empty])
        self._task.plan = replace(self._plan, fits=fits)
        return super()._extract()

    def _arranged(self, chosen: Sequence[Passage]) -> tuple[SummarySentence, ...]:
        ordered = sorted(chosen, key=lambda one: one.indices[0])
        placed = [(self._place(one) or 0, self._gate.labelled([one])) for one in ordered]
        return under_headings(self._plan, placed)

    def _windows(self, capacity: int) -> list[Window]:
        if self._plan.fit:
            return super()._windows(capacity)
        task, (fewest, most) = self._task, _CHAPTER_TOKENS
        share = capacity // len(self._plan.headings) if self._chat.is_slow else capacity
        given = (task, self._context, self._chat, self._language, self._salience)
        chapters = (
            [task.corpus.sentences[at] for at in np.flatnonzero(own >= 0)] for own in self._plan.fits.T
        )
        room = min(max(share, fewest), most, capacity)
        # No more of them than the budget has a sentence for.
        written = [own for own in chapters if own][: max(2, task.options.words // (_FEWEST_WORDS // 2))]
        return [window for own in written for window in choose_windows(*given, room, own)]

    def _write_drafts(self) -> list[RewrittenWindow]:
        if not self._plan.fit:
            drafts = self._read(self._write_chapters)
            for draft in drafts:
                self._offer(draft, None, pool.OTHER_BEAM)
            return drafts
        drafts = super()._write_drafts()
        self._draft, self._others = self._points(self._draft), self._points(self._others)
        for place in (place for place, heading in enumerate(self._plan.headings) if heading.is_main):
            for lead in self._points(self._leads):
                self._fits[lead.sentences][place] = 1
        return drafts

    def _write_chapters(self, windows: list[Window]) -> list[RewrittenWindow]:
        words = max(self._task.options.words // max(len(windows), 1), _FEWEST_WORDS)
        groups = (windows[at : at + _CHAPTERS_AT_ONCE] for at in range(0, len(windows), _CHAPTERS_AT_ONCE))
        progress = Progress("Writing", 1)
        return [one for own in groups for one in self._writer.draft_each(own, prompts.LIST, words, progress)]

    def _points(self, passages: Sequence[Passage], asked_for: int | None = None) -> list[Passage]:
        """Those that can stand as a point, with their fits noted. A draft may copy a stray line."""
        points = [
            one
            for one in map(self._unlabelled, passages)
            if one.words >= _LEAST_POINT_WORDS and not one.sentences[0].text[0].islower()
        ]
        fits = self._plan.fits[[one.indices[0] for one in points]]
        if self._plan.fit and points:
            written = self._plan.fit([join_sentences(one.sentences) for one in points])
            fits = np.where(
                [one.is_main for one in self._plan.headings],
                fits,
                _OWN_SHARE * written + (1 - _OWN_SHARE) * fits,
            )
        if asked_for is not None:
            fits[:, asked_for] += _ASKED_FOR
        for point, own in zip(points, fits, strict=True):
            self._fits[point.sentences] = np.maximum(own, self._fits.get(point.sentences, own))
        return points

    def _unlabelled(self, passage: Passage) -> Passage:
        """Without a label such as "Fees:" that repeats one of the style's headings."""
        first, *rest = passage.sentences
        label, _, text = first.text.partition(": ")
        headings = " ".join(f"{one.name} {one.looks_for}" for one in self._plan.headings if one.looks_for)
        is_label = text[:1].isupper() and set(terms_of(label)) <= set(terms_of(headings))
        if first.kind is SentenceKind.COPIED or not is_label:
            return passage
        return replace(passage, sentences=(replace(first, text=text), *rest))

    def _offer(
        self, draft: RewrittenWindow, asked_for: int | None, other_beams: float, best: float = 1
    ) -> None:
        for beam, passages in enumerate(self._passages(draft)):
            points = enumerate(self._points(passages, asked_for))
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
        words = max(self._task.options.words // len(self._plan.headings), _FEWEST_WORDS)
        headings = [self._plan.headings[place] for place in asked]
        drafts = self._writer.draft_headings(
            list(asked.values()), headings, words, Progress("Filling the headings", 2)
        )
        for place, draft in zip(asked, drafts, strict=True):
            self._offer(draft, place, pool.OTHER_BEAM)
            self._drafted.append(set(grams_of(terms_of(draft.beams[0].text))))
            if draft.beams[0].text.startswith(prompts.NOTHING):
                self._declined.append(place)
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
        if not heading.looks_for or (heading.is_main and place in map(self._place, chosen)):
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
        for place in filter(self._plan.seeks, range(len(self._plan.headings))):
            fits = self._believed(self._plan.fits)[:, place]
            users = [one for one in self._chosen if fits.argmax() in one.indices]
            if not users or place in map(self._place, self._chosen) or fits.max() < _ALSO_BELONGS:
                continue
            room = ceiling(self._task.options.words) - sum(one.words for one in self._chosen)
            sentence = self._task.corpus.sentences[fits.argmax()]
            for passage in units_of(self._task, [sentence], self._context, self._form)[:1]:
                content = content_terms(passage.terms)
                if passage.words <= room and len(content & set(users[0].terms)) <= REPEATS_ABOVE * len(
                    content
                ):
                    self._fits[passage.sentences] = np.eye(len(self._plan.headings))[place]
                    self._chosen.append(passage)

    def _copies(self) -> list[Passage]:
        """The source's words for what plainly belongs under a heading, in case nothing written says it."""
        plan, copies = replace(self._plan, fits=self._believed(self._plan.fits)), []
        for place, own in enumerate(candidates_by_heading(self._task, plan, self._salience)):
            is_empty = place not in map(self._place, self._chosen)
            least = _PLAINLY_BELONGS if plan.headings[place].examples else 0 if is_empty else np.inf
            plain = [
                one
                for one in dict.fromkeys([*self._answers.get(place, ()), *own])
                if plan.fits[one.index, place] >= least and plan.seeks(place)
            ][:_COPIED]
            for passage in units_of(self._task, plain, self._context, self._form):
                self._fits[passage.sentences] = plan.fits[list(passage.indices)].max(axis=0)
                is_spoken = any(is_first_person(one.text) for one in passage.sentences)
                copies.append(
                    pool.discounted(passage, pool.COPIED if is_spoken else pool.RESTATED, self._is_list)
                )
        return copies

    def _form(self, sentence: SourceSentence) -> SummarySentence:
        return tidied(sentence) if sentence.language == "en" else sentence.copied()

    def _choose(self, offered: Sequence[Passage]) -> tuple[list[Passage], float]:
        distinct = {join_sentences(one.sentences): one for one in reversed(offered)}
        self._lend([one for one in distinct.values() if not self._gate.has_failed(one)])
        places = {
            one: place
            for one in distinct.values()
            if (place := self._place(one)) is not None and self._matters(one, place)
        }
        if not places:
            return [], 0.0
        worths = {
            one: one.readability
            * self._salience[one.indices[0]] ** 0.5
            * (self._fits[one.sentences][place] + 0.1)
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

    def _matters(self, passage: Passage, place: int) -> bool:
        """A writer that is asked for ten points finds ten, so a slight one must plainly fit its heading."""
        if not any(one.examples for one in self._plan.headings):
            return True
        fit = self._fits[passage.sentences][place] * bool(self._plan.headings[place].looks_for)
        text = join_sentences(passage.sentences)
        if is_first_person(text) or not ends_sentence(text):  # a stray remark, or a title
            return bool(fit >= _SURELY_BELONGS)
        cited = (self._task.corpus.sentence_at(source) for one in passage.sentences for source in one.sources)
        return fit >= _PLAINLY_BELONGS or any(self._weights[one.index] >= _LEAST_WEIGHT for one in cited)

    def _lend(self, passages: Sequence[Passage]) -> None:
        """An empty heading takes the points that fit it plainly, if theirs has others."""
        for place in filter(self._plan.seeks, range(len(self._plan.headings))):
            places = {one: self._place(one) for one in passages}
            best = max(passages, key=lambda one: self._fits[one.sentences][place], default=None)
            if (
                not best
                or place in (*places.values(), *self._declined)
                or self._fits[best.sentences][place] < _PLAINLY_BELONGS
            ):
                continue
            alike = [one for one in passages if one.indices[0] == best.indices[0]]
            if any(places[one] == places[best] for one in passages if one not in alike):
                for one in alike:
                    self._fits[one.sentences][place] = self._fits[one.sentences].max() + 1e-3
