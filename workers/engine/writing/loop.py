"""The loop with a chat model: extract, draft, extract again under the draft as pseudo-title, and repair."""

from collections.abc import Sequence
from dataclasses import replace

from summaries.core.request import Progress
from summaries.core.summary import Round, StopReason, Summary, SummarySentence, join_sentences
from summaries.core.words import count_words
from workers.engine.backends.interfaces import ChatModel
from workers.engine.extracting.scoring.salience import SalienceModel, first_pseudo_title
from workers.engine.extracting.selection.budget import ceiling
from workers.engine.extracting.selection.extraction import candidates_by_heading, extract, ranked
from workers.engine.extracting.selection.key_sentences import key_sentences
from workers.engine.preparing.corpus import SourceSentence
from workers.engine.preparing.task import Task
from workers.engine.text.overlap import main_sentence
from workers.engine.text.readability import readability
from workers.engine.text.terms import terms_of
from workers.engine.text.voice import is_first_person
from workers.engine.writing import prompts, tuning
from workers.engine.writing.choosing import choose, length_of, repeats
from workers.engine.writing.drafting import write_draft
from workers.engine.writing.reading import Reader, note_request
from workers.engine.writing.writer import Request, Writer

_NOTHING_PASSED = (
    "Nothing that was written both passed the check and fitted, so these are the source's own words."
)


class WriterLoop:
    def __init__(self, task: Task, model: ChatModel) -> None:
        self._task, self._corpus, self._model = task, task.corpus, SalienceModel(task)
        self._writer = Writer(task, model)
        self._reader = Reader(self._writer)
        self._most_words = ceiling(task.options.words)
        self._salience = self._model.salience()
        self._rounds: list[Round] = []

    def run(self) -> Summary:
        task = self._task
        extractive = extract(task, self._model, self._salience)
        task.report(Progress("Writing", 1, extractive))
        draft = self._reader.shrinking(lambda: write_draft(self._writer, self._reader, self._salience))
        offered = self._without_filler(list(map(self._placed, draft.sentences)))
        chosen = self._end_round(first_pseudo_title(self._corpus), offered)
        title, reason = join_sentences(chosen), StopReason.NOTHING_TO_REPAIR
        self._salience = self._model.salience(title)
        failed = [one for one in offered if one.doubtful and one.sources]
        if length_of(chosen) + tuning.SENTENCE / 2 > self._most_words:  # so only those shown need repair
            failed = [one for one in failed if one in chosen]
        missed = self._missed(offered, chosen, draft.declined)
        if "rounds" in task.without:
            reason = StopReason.ROUND_CAP
        elif missed or failed:
            task.report(Progress("Repairing", 2, extractive, self._laid_out(chosen)))
            offered, spare = self._revise(offered, failed, missed)
            chosen, reason = self._end_round(title, offered, spare), StopReason.ROUND_CAP
        passed = self._writer.usable(offered)
        extractive = key_sentences(task, self._model, self._salience, [*chosen, *passed]) or extractive
        written = {one.aspect for one in passed}
        headings = task.plan.headings if task.plan else ()
        return Summary(
            self._laid_out(chosen) or extractive,
            notes=self._writer.gate.notes(chosen) if chosen else (_NOTHING_PASSED,),
            extractive=extractive,
            rounds=tuple(self._rounds),
            best_round=len(self._rounds) - 1,
            stop_reason=reason,
            not_found=tuple(one.name for one in headings if one.looks_for and one.name not in written),
            key_points=self._model.key_points(),
            reading=self._reader.finish(),
            language=task.language if chosen else "",
        )

    def _placed(self, sentence: SummarySentence) -> SummarySentence:
        """One that the writer put under none of the style's headings goes where its source would."""
        plan = self._task.plan
        if plan is None or sentence.aspect or not sentence.sources:
            return sentence
        return replace(
            sentence, aspect=plan.heading_of([one.index for one in self._corpus.cited_by(sentence)])
        )

    def _without_filler(self, sentences: list[SummarySentence]) -> list[SummarySentence]:
        """A small model goes on copying until its room is used up, above all under the last heading."""
        options, kept = self._task.options, sentences
        for heading in options.chosen_style().headings:
            own = [one for one in sentences if one.aspect == heading.name]
            if not heading.looks_for:
                wanted = [one for one in own if not self._is_bare_line(one)][: tuning.OTHER_POINTS]
            elif self._writer.model.is_large:
                wanted = own
            else:  # half of the points that were asked for in all
                wanted = own[: max(options.words // (2 * tuning.SENTENCE), tuning.OTHER_POINTS)]
            kept = [one for one in kept if one not in own or one in wanted]
        return kept

    def _is_bare_line(self, sentence: SummarySentence) -> bool:
        """A copy of a row, an address or the like."""
        terms = tuple(terms_of(sentence.text))
        return any(
            one.terms == terms and readability(one.text) < 1 for one in self._corpus.cited_by(sentence)
        )

    def _end_round(
        self, title: str, offered: Sequence[SummarySentence], spare: Sequence[SummarySentence] = ()
    ) -> list[SummarySentence]:
        """Chooses the summary, and adds the round to the trace. Its score is the share of salience cited."""
        writer = self._writer
        usable = [one for one in writer.usable(offered) if one.aspect or not self._task.plan]
        names = [one.name for one in self._task.plan.headings] if self._task.plan else [""]
        chosen = choose(usable, self._most_words, spare)
        chosen = writer.still_clear(sorted(chosen, key=lambda one: names.index(one.aspect)))
        read = tuple(dict.fromkeys(one.source for sentences in writer.read for one in sentences))
        cited = [one.index for one in sorted(self._corpus.cited_by_any(chosen))]
        score = round(float(self._model.salience()[cited].sum()), 4)
        rejected = tuple(writer.gate.rejected)
        self._rounds.append(
            Round(title, read, tuple(writer.candidates), join_sentences(chosen), score, rejected)
        )
        for trace in (writer.read, writer.candidates, writer.gate.rejected):
            trace.clear()
        return chosen

    def _missed(
        self, offered: Sequence[SummarySentence], chosen: Sequence[SummarySentence], declined: Sequence[str]
    ) -> list[SummarySentence]:
        """Salient sentences that the draft does not cite, for the room that the check has freed.

        A summary that the writer chose to keep short is not padded.
        """
        task, plan = self._task, self._task.plan
        cited, readable = self._corpus.cited_by_any(offered), set(self._reader.sentences)

        def is_new(one: SourceSentence) -> bool:
            return one not in cited and one in readable and not self._corpus.leads_in(one)

        if plan is None:
            room = min(task.options.words, length_of(offered)) - length_of(chosen)
            best = filter(is_new, ranked(self._corpus, self._salience))
            return [one.copied() for one, _ in zip(best, range(room // (2 * tuning.SENTENCE)), strict=False)]
        reached = {*declined, *(one.aspect for one in offered if one.sources)}
        return [
            replace(one.copied(), aspect=heading.name, starts_paragraph=True)
            for heading, own in zip(
                plan.headings, candidates_by_heading(task, plan, self._salience), strict=True
            )
            if heading.looks_for and heading.name not in reached
            for one in list(filter(is_new, own))[:1]
        ]

    def _revise(
        self,
        offered: Sequence[SummarySentence],
        failed: Sequence[SummarySentence],
        missed: Sequence[SummarySentence],
    ) -> tuple[list[SummarySentence], list[SummarySentence]]:
        """The draft with its failed sentences replaced and the missed ones added, and which only fill room.

        A doubtful sentence gives way only to words that say as much.
        """
        wanted = list(dict.fromkeys([*failed, *missed]))
        longest = max(count_words(one.text) for one in wanted) if self._writer.model.is_large else 1
        longest = max(longest, tuning.SENTENCE // 2)
        requests = list(map(self._repair_request, wanted))
        drafts = self._writer.write(requests, longest, Progress("Repairing", 2), preface=prompts.NOTE_TAKING)
        revised = list(dict.fromkeys([*offered, *missed]))
        kept, spare = self._writer.usable(offered), []
        for original, draft in zip(wanted, drafts, strict=True):
            others = [one for one in kept if one != original]
            notes = [
                one for one in draft.usable if not one.doubtful and set(one.sources) & set(original.sources)
            ]
            if not notes and (original in failed or original.aspect):
                notes = self._quotation(original, others)
            opens = [original.starts_paragraph, *(one.starts_paragraph for one in notes[1:])]
            notes = [
                replace(note, aspect=original.aspect, starts_paragraph=starts)
                for note, starts in zip(notes, opens, strict=False)
                if not repeats(note, others)
            ]
            if original not in kept:
                spare += notes
            elif not repeats(original, notes):  # most doubtful sentences are true
                continue
            place = revised.index(original)
            revised[place : place + 1], kept = notes, [*others, *notes]
        return revised, [one for one in revised[1:] if one in spare]

    def _repair_request(self, sentence: SummarySentence) -> Request:
        """A small model is not shown a sentence that failed, because it then only says it again."""
        cited = self._corpus.cited_by(sentence)
        if self._writer.model.is_large and sentence.doubtful:
            material = self._writer.material(self._writer.gate.evidence.premise(sentence.text, cited))
            return Request(material, prompts.fill(prompts.REFUSED, sentence=sentence.text).strip())
        after = (self._corpus.sentences[one.index + 1 : one.index + 2] for one in cited)
        outcomes = [one for own in after for one in own if one.section == cited[0].section]
        return note_request(self._writer, self._reader.best_of([*cited, *outcomes], tuning.PASSAGE), 0)

    def _quotation(self, failed: SummarySentence, kept: Sequence[SummarySentence]) -> list[SummarySentence]:
        """Its one source, if that reads well by itself. Any source is better than an empty heading."""
        cited, context = self._corpus.cited_by(failed), self._writer.context
        by_text = {one.tidied: one for one in cited}
        main = by_text[main_sentence(failed.text, list(by_text))]
        if main.language != self._task.language or any(main.source in one.sources for one in kept):
            return []
        is_personal = context.sender(main) or main.speaker or is_first_person(main.text)
        stands_alone = context.unit(main) == cited and readability(main.text) == 1 and not is_personal
        if not (stands_alone or (failed.aspect and failed.aspect not in {one.aspect for one in kept})):
            return []
        first, *rest = (one.copied() for one in context.unit(main))
        return [replace(first, fell_back=failed.doubtful), *rest]

    def _laid_out(self, chosen: Sequence[SummarySentence]) -> tuple[SummarySentence, ...]:
        """A list keeps the writer's lines. Running text has a paragraph for each heading."""
        is_list = self._task.options.chosen_style().is_list
        laid_out: list[SummarySentence] = []
        for sentence in chosen:
            opens = bool(sentence.aspect) and not (laid_out and laid_out[-1].aspect == sentence.aspect)
            laid_out.append(
                replace(sentence, starts_paragraph=opens or (is_list and sentence.starts_paragraph))
            )
        return tuple(laid_out)
