"""Round one drafts. The draft then guides extraction, and round two repairs it and adds what it left out."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import chain
from typing import TypeVar

from summaries.core.request import Progress
from summaries.core.summary import Round, SentenceKind, StopReason, Summary, SummarySentence, join_sentences
from workers.engine.backends.chat_client import ContextOverflowError
from workers.engine.backends.interfaces import UNSCORED, Beam, ChatModel
from workers.engine.checking.gate import Gate
from workers.engine.extracting.scoring.salience import SalienceModel, first_pseudo_title
from workers.engine.extracting.selection.assembly import FIRM_LENGTH_PENALTY, Assembler
from workers.engine.extracting.selection.budget import ceiling
from workers.engine.extracting.selection.extraction import extract, grams_in, ranked, shortlist
from workers.engine.extracting.selection.passages import Passage, in_reading_order
from workers.engine.preparing.corpus import SourceSentence
from workers.engine.preparing.task import Task
from workers.engine.preparing.window import RewrittenWindow, Window
from workers.engine.text.clauses import shorter_forms
from workers.engine.text.speakers import is_first_person
from workers.engine.text.terms import content_terms, grams_of, terms_of
from workers.engine.writing import pool
from workers.engine.writing.acronyms import spelled_out
from workers.engine.writing.reading import capacity_of, choose_windows
from workers.engine.writing.seq2seq.linking import tidied
from workers.engine.writing.seq2seq.round import language_notes, trace
from workers.engine.writing.writer import Writer

Written = TypeVar("Written")

_DRAFTED_COUNT = 0.2  # how often a summary is expected to hold a gram, for each draft that chose it
_COVERED = 0.5  # share of a source sentence's content words that the summary has
_WORDS_A_REVISION = 30  # of the budget
_LEAST_WRITTEN = 0.6  # of the budget. Above it, a short summary reads better than one filled with copies
_FULL = 0.85  # of the budget
_SMALLEST_CAPACITY = 50  # tokens
_READ_IN_PART = "The writer read {read:,} of the {total:,} words, chosen from the whole text."


class WriterLoop:
    def __init__(self, task: Task, model: ChatModel, language: str) -> None:
        self._task, self._chat, self._language = task, model, language
        self._model, self._gate = SalienceModel(task), Gate(task)
        self._context = self._gate.context
        self._writer = Writer(task, self._context, model, language)
        self._draft: list[Passage] = []  # the best beam's sentences, in order
        self._others: list[Passage] = []
        self._leads: list[Passage] = []  # what was written to open the summary, best first
        self._spare_leads: list[Passage] = []  # for when all of those fail
        self._drafted: list[set[str]] = []  # the grams of each draft
        self._rounds: list[Round] = []
        self._is_list = task.options.chosen_style().is_list
        self._most_revisions = max(2, task.options.words // _WORDS_A_REVISION)

    def run(self) -> Summary:
        task, title = self._task, first_pseudo_title(self._task.corpus)
        self._salience = self._model.salience()
        extractive = self._extract()
        task.report(Progress("Writing", 1, extractive))
        drafts = self._write_drafts()
        chosen = self._assemble(title, drafts)
        if self._draft and "pseudo-title" not in task.without:
            title = join_sentences(in_reading_order(chosen or self._draft))
            self._salience = self._model.salience(title)
            extractive = self._extract()
        reason = StopReason.ROUND_CAP
        if "rounds" not in task.without:
            task.report(Progress("Repairing", 2, extractive, self._arranged(chosen)))
            if revised := self._revise(chosen):
                chosen = self._assemble(title, revised)
            else:
                reason = StopReason.NOTHING_UNREAD
        if task.plan:  # round two has told more about the headings
            extractive = self._extract()
        sentences = spelled_out(task.corpus, self._arranged(chosen), ceiling(task.options.words))
        sentences = sentences or extractive
        notes = (*language_notes(task, sentences), *self._gate.notes(chosen))
        rounds = tuple(self._rounds)
        return Summary(
            sentences,
            notes=notes,
            extractive=extractive,
            rounds=rounds,
            best_round=len(rounds) - 1,
            stop_reason=reason,
            key_points=self._model.key_points(),
        )

    def _extract(self) -> tuple[SummarySentence, ...]:
        return extract(self._task, self._model, self._salience)

    def _arranged(self, chosen: Sequence[Passage]) -> tuple[SummarySentence, ...]:
        return self._gate.labelled(chosen)

    def _windows(self, capacity: int) -> list[Window]:
        return choose_windows(self._task, self._context, self._chat, self._language, self._salience, capacity)

    def _read(self, write: Callable[[list[Window]], Written]) -> Written:
        task, capacity = self._task, capacity_of(self._chat, self._task.options.words)
        while True:
            windows = self._windows(capacity)
            try:
                written = write(windows)
                break
            except ContextOverflowError:  # a server's context is smaller than it was said to be
                capacity = min(capacity, 3 * max(window.words for window in windows) // 2) // 2
                if capacity < _SMALLEST_CAPACITY:
                    raise
        if (read := sum(window.words for window in windows)) < task.corpus.words:
            task.notes.append(_READ_IN_PART.format(read=read, total=task.corpus.words))
        return written

    def _write_drafts(self) -> list[RewrittenWindow]:
        def write(windows: list[Window]) -> list[list[RewrittenWindow]]:
            words = self._task.options.words // max(len(windows), 1)
            return [self._writer.draft(window, words, Progress("Writing", 1)) for window in windows]

        pairs = self._read(write)
        if self._is_list and not self._task.plan:  # the list is the draft
            pairs = [pair[::-1] for pair in pairs]
        for draft, _ in pairs:
            self._draft += [pool.discounted(one, 1, self._is_list) for one in self._passages(draft)[0]]
        self._draft = [replace(passage, order=place) for place, passage in enumerate(self._draft)]
        for draft, listed in pairs:
            self._add(replace(draft, beams=draft.beams[1:]), pool.OTHER_BEAM)
            self._add(listed, pool.LISTED)
            self._drafted += [set(grams_of(terms_of(one.beams[0].text))) for one in (draft, listed)]
        for draft, listed in pairs[:1]:
            self._add_leads(draft, listed)
        return [rewrite for pair in pairs for rewrite in pair]

    def _add_leads(self, draft: RewrittenWindow, listed: RewrittenWindow) -> None:
        """An opening joins several facts, so it often fails. Its first part still names the subject."""
        self._leads = [own[0] for own in self._passages(draft) if own]
        if self._leads and self._language == "en":
            forms = shorter_forms(self._leads[0].sentences[0].text)
            shorter = replace(draft, beams=[Beam(text, UNSCORED) for text in forms])
            self._spare_leads += self._add(shorter, pool.LISTED, 0)
        self._spare_leads += [own[0] for own in self._passages(listed) if own][:1]

    def _openings(self) -> list[list[Passage]]:
        """Groups of passages that could open the summary, the best group first."""
        weightiest = sorted(self._draft, key=lambda one: -self._salience[one.indices[0]])
        return [self._leads, *([one] for one in (*self._spare_leads, *weightiest))]

    def _passages(self, rewrite: RewrittenWindow) -> list[list[Passage]]:
        return pool.passages_of(self._context, rewrite, self._language)

    def _add(self, rewrite: RewrittenWindow, factor: float, order: float | None = None) -> list[Passage]:
        """Offers its passages for assembly, and returns them."""
        linked = list(chain(*self._passages(rewrite)))
        for one in linked:
            passage = pool.placed(pool.discounted(one, factor, self._is_list), self._draft)
            self._others.append(passage if order is None else replace(passage, order=order))
        return linked

    def _revise(self, chosen: Sequence[Passage]) -> list[RewrittenWindow]:
        """Repairs the draft's failed or doubted sentences, and restates what the summary lacks."""
        most = self._most_revisions
        sentences = self._task.corpus.sentences
        failed = [one for one in self._draft if self._gate.is_doubted(one)]
        failed = [one for one in failed if not self._task.corpus.leads_in(sentences[one.indices[-1]])][
            : most // 2
        ]
        sources = [sentences[one.indices[-1]] for one in failed]
        # A sound and full summary is reopened only for the sentence that matters most.
        is_done = not failed and sum(one.words for one in chosen) >= _FULL * self._task.options.words
        missing = [one for one in self._missing(chosen, 1 if is_done else 4 * most) if one not in sources]
        sources += [one for one in missing[: most - len(sources)] if not self._contradicts(one, chosen)]
        revised = self._writer.restate(sources, Progress("Repairing", 2))
        for passage, repair in zip(failed, revised, strict=False):
            repairs = self._add(repair, pool.REPAIRED, passage.order)
            if passage.order == 0:
                self._spare_leads += repairs
        for restated in revised[len(failed) :]:
            self._add(restated, pool.RESTATED)
        return revised

    def _missing(
        self, chosen: Sequence[Passage], count: int, also: Iterable[SourceSentence] = ()
    ) -> list[SourceSentence]:
        """Salient source sentences, and any of `also`, that nothing written covers."""
        corpus = self._task.corpus
        stated = {term for passage in chosen if self._is_written(passage) for term in passage.terms}
        copied = [corpus.sentences[one.indices[-1]] for one in chosen if not self._is_written(one)]
        missing = []
        for sentence in dict.fromkeys([*copied, *also, *ranked(corpus, self._salience)[:count]]):
            content = content_terms(terms_of(sentence.said))
            is_whole = sentence.language == self._language and not corpus.leads_in(sentence)
            if is_whole and len(content & stated) < _COVERED * len(content):
                missing.append(sentence)
        return missing

    def _contradicts(self, sentence: SourceSentence, chosen: Sequence[Passage]) -> bool:
        """The draft gives how things ended, so what it contradicts was probably taken back."""
        if not chosen or self._language != "en" or "check" in self._task.without:
            return False
        [inference] = self._task.entailment.infer([(join_sentences(in_reading_order(chosen)), sentence.said)])
        return bool(inference and inference.contradiction > 0.5)

    def _is_written(self, passage: Passage) -> bool:
        return any(passage.sentences == one.sentences for one in (*self._draft, *self._others))

    def _assemble(self, title: str, rewrites: Sequence[RewrittenWindow]) -> list[Passage]:
        task, number, known = self._task, len(self._rounds) + 1, len(self._gate.rejected)
        task.report(Progress("Checking", number))
        chosen, score = self._best_summary()
        summary = join_sentences(in_reading_order(chosen))
        self._rounds.append(
            replace(trace(title, rewrites, summary, self._gate.rejected[known:]), score=score)
        )
        return chosen

    def _best_summary(self) -> tuple[list[Passage], float]:
        if "check" not in self._task.without:
            self._gate.check(sentence for passage in self._draft for sentence in passage.sentences)
            self._gate.note_failures(self._draft)
        chosen, score = self._choose([*self._draft, *self._others])
        if sum(passage.words for passage in chosen) < _LEAST_WRITTEN * self._task.options.words:
            return self._choose([*chosen, *self._fallbacks()])
        return chosen, score

    def _expected(self, passages: Sequence[Passage]) -> dict[str, float]:
        expected = self._model.expected_counts(grams) if (grams := grams_in(passages)) else {}
        for gram in expected:
            expected[gram] += _DRAFTED_COUNT * sum(gram in drafted for drafted in self._drafted)
        return expected

    def _choose(self, offered: Sequence[Passage]) -> tuple[list[Passage], float]:
        """The best summary that passes the check, and its score."""
        by_text = {join_sentences(one.sentences): one for one in reversed(offered)}
        if not (passages := list(reversed(by_text.values()))):
            return [], 0.0
        expected = self._expected(passages)
        texts = ([join_sentences(one.sentences) for one in group] for group in self._openings())
        leads = [[by_text[text] for text in group if text in by_text] for group in texts]
        leads = [[one for one in group if one.sentences[0].kind is SentenceKind.REWRITTEN] for group in leads]
        cosines = pool.cosines(self._task, passages, self._draft)
        assembler = Assembler(
            passages,
            expected,
            self._task.options.words,
            self._salience,
            [leads],
            cosines,
            FIRM_LENGTH_PENALTY,
        )
        chosen = self._gate.assemble(assembler)
        lead = next((one for one in chain(*leads) if one in chosen), None)
        ordered = [replace(one, order=-1) if one == lead else one for one in chosen]
        return ordered, round(max(0.0, assembler.score(chosen)), 4)

    def _fallbacks(self) -> list[Passage]:
        """Source sentences that can stand alone, for when too little that was written passes."""
        budget = self._task.options.words
        best = shortlist(self._task.corpus, self._salience, budget)[: 3 + budget // _WORDS_A_REVISION]
        unsigned = [one for one in best if self._context.sender(one) and is_first_person(one.text)]
        alone = (one for one in best if not (self._context.needed_by(one) or one in unsigned))
        forms = (Passage.of(tidied(one) if one.language == "en" else one.copied(), one) for one in alone)
        return [pool.placed(pool.discounted(passage, pool.COPIED), self._draft) for passage in forms]
