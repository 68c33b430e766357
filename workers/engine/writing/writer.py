"""Stage two with a chat model: drafts of a window, and restatements of single passages."""

import time
from collections.abc import Sequence

from summaries.core.request import Progress
from summaries.core.styles import StyleHeading
from workers.engine.backends.interfaces import Beam, ChatModel
from workers.engine.preparing.context import Context
from workers.engine.preparing.corpus import SourceSentence, words_in
from workers.engine.preparing.task import Task
from workers.engine.preparing.window import RewrittenWindow, Window, as_text
from workers.engine.writing import prompts
from workers.engine.writing.seq2seq.generation import FEWEST_WORDS_ASKED, note_faults

_BEAMS = 2
_WORDS_A_SENTENCE = 20
_WORDS_RESTATED = 25
_WORDS_ANSWERED = 30  # after which no further sentence is begun
LEAST_LANGUAGE = 0.1  # share of the text that a language needs, to be rewritten
NO_WRITER = "No chat model is set to write this language, so these are the source's own sentences."


def sole_writer(task: Task) -> ChatModel | None:
    """The chat model for a corpus that is nearly all in one language."""
    corpus = task.corpus
    most = words_in(one for one in corpus.sentences if one.language == corpus.main_language)
    return task.writer_for(corpus.main_language) if most > (1 - LEAST_LANGUAGE) * corpus.words else None


class Writer:
    def __init__(self, task: Task, context: Context, model: ChatModel, language: str) -> None:
        self._task, self._model, self._context = task, model, context
        self._beams = 1 if "beams" in task.without else _BEAMS
        self._language = "" if language == "en" else prompts.LANGUAGE

    def draft(self, window: Window, words: int, progress: Progress) -> list[RewrittenWindow]:
        """A draft, and then a list of facts."""
        asked = [
            prompts.fill(prompt, **self._fields(window, words)) for prompt in (prompts.DRAFT, prompts.LIST)
        ]
        return [RewrittenWindow(window, beams) for beams in self._complete(asked, words, progress)]

    def draft_each(
        self, windows: Sequence[Window], prompt: str, words: int, progress: Progress
    ) -> list[RewrittenWindow]:
        asked = [prompts.fill(prompt, **self._fields(window, words)) for window in windows]
        return list(map(RewrittenWindow, windows, self._complete(asked, words, progress))) if asked else []

    def draft_headings(
        self, windows: Sequence[Window], headings: Sequence[StyleHeading], words: int, progress: Progress
    ) -> list[RewrittenWindow]:
        asked = [
            prompts.fill(
                prompts.HEADING, looks_for=heading.looks_for, **self._fields(window, words, signed=True)
            )
            for window, heading in zip(windows, headings, strict=True)
        ]
        return list(map(RewrittenWindow, windows, self._complete(asked, words, progress))) if asked else []

    def answer(
        self, windows: Sequence[Window], question: str, earlier: Sequence[str], may_decline: bool = True
    ) -> list[RewrittenWindow]:
        before = prompts.EARLIER.format(question=earlier[0], answer=earlier[1]) if earlier else ""
        asked = [
            prompts.fill(
                prompts.ANSWER,
                text=as_text(self._task.corpus, window.sentences, self._context.sender),
                earlier=before,
                question=question,
                wishes=self._language + prompts.MAY_DECLINE * may_decline,
            )
            for window in windows
        ]
        found = self._complete(asked, _WORDS_ANSWERED, Progress("Answering"), beams=1)
        return list(map(RewrittenWindow, windows, found))

    def restate(self, sources: Sequence[SourceSentence], progress: Progress) -> list[RewrittenWindow]:
        """Each source sentence, with those that it needs, as one sentence.

        The writer is not shown a sentence that failed, because it then only says it again.
        """
        words = min(_WORDS_RESTATED, self._task.options.words)
        windows, asked = [], []
        for main in sources:
            windows.append(Window(tuple(sorted({main, *self._context.needed_by(main)}))))
            title = self._task.corpus.documents[main.source.document].title
            setting = {"Document": title, "Section": main.heading if main.heading != title else ""}
            lines = "".join(f"{name}: {value}\n" for name, value in setting.items() if value)
            passage = " ".join(map(self._attributed, windows[-1].sentences))
            asked.append(
                prompts.fill(
                    prompts.RESTATE, words=words, wishes=self._language, setting=lines, passage=passage
                )
            )
        return list(map(RewrittenWindow, windows, self._complete(asked, words, progress))) if asked else []

    def _fields(self, window: Window, words: int, signed: bool = False) -> dict[str, object]:
        focus, count = self._task.options.focus, max(round(words / _WORDS_A_SENTENCE), 1)
        return {
            "text": as_text(
                self._task.corpus, window.sentences, self._context.sender if signed else lambda _: ""
            ),
            "count": f"{count} short sentences" if count > 1 else "one short sentence",
            "words": max(words * 9 // 10, min(words, FEWEST_WORDS_ASKED)),
            "each": min(words, _WORDS_A_SENTENCE),
            "wishes": self._language + (prompts.FOCUS.format(focus=focus) if focus else ""),
        }

    def _attributed(self, sentence: SourceSentence) -> str:
        author = sentence.speaker or self._context.sender(sentence)
        return f"{author} said: “{sentence.said}”" if author else sentence.said

    def _complete(
        self, asked: Sequence[str], words: int, progress: Progress, beams: int = 0
    ) -> list[list[Beam]]:
        due = 0.0

        def tick() -> None:
            nonlocal due
            if time.monotonic() > due:  # a report lets the job be cancelled, but is a write to the database
                self._task.report(progress)
                due = time.monotonic() + 2

        found = self._model.complete(asked, words, beams or self._beams, tick)
        note_faults(self._task, [own[0] for own in found])
        return found
