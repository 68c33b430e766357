"""What the writer reads: the whole text where it can, and otherwise checked notes on each part of it."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

import numpy as np

from summaries.core.request import Progress
from summaries.core.suggestion import suggest_for_text
from summaries.core.summary import Reading, SummarySentence
from summaries.core.words import count_words
from workers.engine.backends.chat_client import ContextOverflowError
from workers.engine.common.arrays import Floats
from workers.engine.preparing.corpus import SourceSentence, leading, words_in
from workers.engine.writing import prompts, tuning
from workers.engine.writing.writer import Material, Request, Writer

Result = TypeVar("Result")
_READ_IN_PART = "The writer read {read:,} of the {total:,} words."
_OTHER_LANGUAGE = "The writer did not read {words:,} words that are in another language."


class Reader:
    def __init__(self, writer: Writer) -> None:
        task, model = writer.task, writer.model
        self._writer, self._task = writer, task
        self.sentences = writer.in_reading_order(task.readable(model))
        self.limit = None if task.options.read_all else task.backends.read_words
        reply = tuning.REPLY_TOKENS_A_WORD * min(task.options.words, writer.stamina.draft)
        self._capacity = max(
            model.context_tokens - tuning.INSTRUCTION_TOKENS - reply, model.context_tokens / 4
        )
        self._read: set[SourceSentence] = set()

    def fits(self, sentences: Sequence[SourceSentence]) -> bool:
        """Whether one prompt can hold them."""
        return words_in(sentences) <= self._capacity and self._tokens(sentences) <= self._capacity

    def shrinking(self, write: Callable[[], Result]) -> Result:
        """Tries again with smaller prompts, if a server's context is smaller than it was said to be."""
        while True:
            try:
                return write()
            except ContextOverflowError:
                self._capacity = min(self._capacity, self._tokens(sorted(self._read))) / 2
                self._read.clear()
                if self._capacity < tuning.PASSAGE / 2:
                    raise

    def within_limit(self, sentences: Sequence[SourceSentence], salience: Floats) -> list[SourceSentence]:
        """Of these sentences, the most salient that fit their share of the worker's limit."""
        total = words_in(self.sentences)
        if self.limit is None or total <= self.limit:
            return list(sentences)
        side = tuning.NEIGHBOUR_SALIENCE
        worth = np.convolve(np.pad(salience, 1), [side, 1, side], "valid")
        best_first = sorted(sentences, key=lambda one: -worth[one.index])
        return self.best_of([sentences[0], *best_first], self.limit * words_in(sentences) / total)

    def best_of(self, best_first: Iterable[SourceSentence], words: float) -> list[SourceSentence]:
        """As many as fit this length, each with those that it needs, in source order."""
        taken: set[SourceSentence] = set()
        for sentence in best_first:
            new = {sentence, *self._writer.context.needed_by(sentence)} - taken
            if taken and words_in(new) > words:
                break
            taken |= new
            words -= words_in(new)
        return sorted(taken)

    def excerpt(self, best_first: Sequence[SourceSentence], words: float) -> Material:
        """The best of them, within this length and one prompt."""
        sentences = self.best_of(best_first, words)
        while words > 1 and not self.fits(sentences):
            words = min(words - 1, words_in(sentences) * self._capacity / self._tokens(sentences) - 1)
            sentences = self.best_of(best_first, words)
        self._read.update(sentences)
        return self._writer.material(sentences)

    def material(self, sentences: Sequence[SourceSentence], budget: int) -> Material:
        """The sentences themselves if they fit one prompt, and otherwise notes on them."""
        self._read.update(sentences)
        if self.fits(sentences):
            return self._writer.material(sentences)
        length, tokens = words_in(sentences), self._tokens(sentences)
        count = math.ceil(max(length / self._writer.stamina.part, tokens / self._capacity))
        parts = in_parts(sentences, count)
        while count < length and not all(len(part) == 1 or self.fits(part) for part in parts):
            count += math.ceil(count / 4)
            parts = in_parts(sentences, count)
        wanted = max(tuning.NOTES_OF_BUDGET * budget, tuning.NOTES_OF_TEXT * length)
        words = min(wanted, self._capacity / tuning.REPLY_TOKENS_A_WORD) / len(parts)
        notes = [note for own in take_notes(self._writer, parts, int(words), "Taking notes") for note in own]
        material = self._of_notes(notes, sentences)
        if notes and self._writer.model.count_tokens([material.text])[0] <= self._capacity:
            return material
        if notes and len(parts) > 1:  # even one note a part is too much, so their sources are read again
            sources = self._writer.in_reading_order(self._task.corpus.cited_by_any(notes))
            if words_in(sources) < length / 2:
                return self.material(sources, budget)
        self._read.difference_update(sentences)
        return self.excerpt(sentences, length)

    @property
    def is_partial(self) -> bool:
        return not self._read.issuperset(self.sentences)

    def finish(self) -> Reading:
        """How much was read. A note says so if it was not all."""
        reading = Reading(
            words_in(self._read.intersection(self.sentences)), words_in(self.sentences), self.limit
        )
        if reading.is_partial:
            self._task.notes.append(_READ_IN_PART.format(read=reading.read, total=reading.total))
        if others := self._task.corpus.words - reading.total:
            self._task.notes.append(_OTHER_LANGUAGE.format(words=others))
        return reading

    def _of_notes(self, notes: Sequence[SummarySentence], sentences: Sequence[SourceSentence]) -> Material:
        lines, title = [], None
        for number, note in enumerate(notes, 1):
            if title != self._writer.context.title(note.sources[0]):
                title = self._writer.context.title(note.sources[0])
                lines.append(f"\n{title}\n")
            lines.append(f"[{number}] {note.text}" if self._writer.model.is_large else note.text)
        cited = list(map(self._task.corpus.cited_by, notes))
        return Material("\n".join(lines).strip(), cited, sorted(sentences))

    def _tokens(self, sentences: Sequence[SourceSentence]) -> int:
        sizes = self._writer.model.count_tokens([one.tidied for one in sentences]) if sentences else []
        return sum(sizes) + tuning.NUMBER_TOKENS * len(sizes)


def in_parts(sentences: Sequence[SourceSentence], count: int) -> list[list[SourceSentence]]:
    """Runs of about the same length."""
    parts: list[list[SourceSentence]] = [[] for _ in range(count)]
    placed, total = 0, words_in(sentences) + 1
    for sentence in sentences:
        parts[placed * count // total].append(sentence)
        placed += sentence.words
    return [part for part in parts if part]


def what_to_cover(writer: Writer) -> str:
    """By the kind of document, if there is only one. The model of kinds knows only English words."""
    corpus, kind = writer.task.corpus, ""
    if len(corpus.documents) == 1 and corpus.main_language == "en":
        kind = suggest_for_text(corpus.documents[0].text)
    elif len(corpus.documents) == 1:
        opening = writer.material(leading(writer.task.readable(writer.model), tuning.OPENING, 1))
        [[reply, *_]] = writer.complete([Request(opening, prompts.KIND)], 1, Progress("Writing", 1))
        kind = next((one for one in prompts.COVER if one in reply.text.lower()), "")
    return prompts.COVER.get(kind, prompts.COVER_ANY)


def wishes(writer: Writer) -> str:
    """What the user asked for, to end an instruction with."""
    focus = writer.task.options.focus
    return prompts.fill(prompts.FOCUS, focus=focus) if focus else ""


def note_request(writer: Writer, sentences: Sequence[SourceSentence], words: int) -> Request:
    instruction = prompts.NOTES.format(count=prompts.counted(round(words / tuning.SENTENCE), "note"))
    return Request(writer.material(sentences), instruction + wishes(writer))


def take_notes(
    writer: Writer, parts: Sequence[Sequence[SourceSentence]], words: int, stage: str
) -> list[list[SummarySentence]]:
    """For each part, the notes that are not refused: about `words` words, and at least one sentence."""
    words = min(max(words, tuning.SENTENCE), writer.stamina.draft)
    wish = prompts.NOTES_COVER.format(cover=what_to_cover(writer))
    asked = (note_request(writer, part, words) for part in parts)
    requests = [Request(material, instruction + wish) for material, instruction in asked]
    drafts = writer.write(requests, words, Progress(stage), preface=prompts.NOTE_TAKING)
    return [[note for note in draft.usable if count_words(note.text) > 3] for draft in drafts]
