"""Stage two with a chat model: drafts of a window, and restatements of single passages."""

import time
from collections.abc import Sequence

from summaries.core.request import Progress
from workers.engine.backends.interfaces import Beam, ChatModel
from workers.engine.context import Context
from workers.engine.corpus import SourceSentence
from workers.engine.rewriting import prompts
from workers.engine.rewriting.generation import FEWEST_WORDS_ASKED, note_faults
from workers.engine.task import Task
from workers.engine.window import RewrittenWindow, Window, as_text

_BEAMS = 2
_WORDS_A_SENTENCE = 20
_WORDS_RESTATED = 25


class Writer:
    def __init__(self, task: Task, context: Context, model: ChatModel, language: str) -> None:
        self._task, self._model, self._context = task, model, context
        self._beams = 1 if "beams" in task.without else _BEAMS
        self._language = "" if language == "en" else prompts.LANGUAGE

    def draft(self, window: Window, words: int, progress: Progress) -> list[RewrittenWindow]:
        """A draft, and then a list of facts."""
        focus, count = self._task.options.focus, max(round(words / _WORDS_A_SENTENCE), 1)
        fields = {
            "text": as_text(self._task.corpus, window.sentences),
            "count": f"{count} short sentences" if count > 1 else "one short sentence",
            "words": max(words * 9 // 10, min(words, FEWEST_WORDS_ASKED)),
            "each": min(words, _WORDS_A_SENTENCE),
            "wishes": self._language + (prompts.FOCUS.format(focus=focus) if focus else ""),
        }
        asked = [prompts.fill(prompt, **fields) for prompt in (prompts.DRAFT, prompts.LIST)]
        return [RewrittenWindow(window, beams) for beams in self._complete(asked, words, progress)]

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

    def _attributed(self, sentence: SourceSentence) -> str:
        author = sentence.speaker or self._context.sender(sentence)
        return f"{author} said: “{sentence.said}”" if author else sentence.said

    def _complete(self, asked: Sequence[str], words: int, progress: Progress) -> list[list[Beam]]:
        due = 0.0

        def tick() -> None:
            nonlocal due
            if time.monotonic() > due:  # a report lets the job be cancelled, but is a write to the database
                self._task.report(progress)
                due = time.monotonic() + 2

        found = self._model.complete(asked, words, self._beams, tick)
        note_faults(self._task, [beams[0] for beams in found])
        return found
