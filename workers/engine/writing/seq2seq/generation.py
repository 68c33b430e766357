"""Packs source sentences into windows that the rewriter can read whole, and has them rewritten."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from summaries.core.request import Progress
from workers.engine.backends.interfaces import UNSCORED, Beam, ChatModel, Rewriter
from workers.engine.preparing.corpus import SourceSentence
from workers.engine.preparing.task import Task
from workers.engine.preparing.window import RewrittenWindow, Window
from workers.engine.writing.prompts import WINDOW, fill
from workers.engine.writing.replies import plain_text

FEWEST_WORDS_ASKED = 12
_LONGEST_WINDOW = 1024  # tokens
_BEAMS = 4
_WORDS_A_WINDOW = 70  # about what the model writes well from one input
_LATER_WINDOW_SHARE = 0.5  # later rounds use half a window: it is cheaper, and the best was already read
_WINDOWS_BETWEEN_REPORTS = 12
_CUT_OFF = "Some of the writer's replies were cut off. Their unfinished last sentences were not used."
_NO_SCORES = "The writer's server gives no probabilities, so its candidates all show a score of 0."
# Asked to write more than this share of its input's length, the model hallucinates.
_MOST_WRITTEN_OF_READ = 0.3
NO_WRITER = "No writer is set for this language, so these are the source's own sentences."


@dataclass
class ChatAsRewriter:
    """Has a chat model summarize each window by itself."""

    model: ChatModel

    def __post_init__(self) -> None:
        self.name, self.window_tokens = self.model.name, min(self.model.context_tokens // 3, _LONGEST_WINDOW)

    def count_tokens(self, texts: Sequence[str]) -> list[int]:
        return self.model.count_tokens(texts)

    def rewrite(self, texts: Sequence[str], words: int, beams: int) -> list[list[Beam]]:
        words = max(words, FEWEST_WORDS_ASKED)
        replies = self.model.complete([fill(WINDOW, text=text, words=words) for text in texts], words, beams)
        return [[beam._replace(text=plain_text(beam)) for beam in own] for own in replies]


def window_rewriter(task: Task, language: str) -> Rewriter:
    model = task.rewriter_for(language)
    return ChatAsRewriter(model) if isinstance(model, ChatModel) else model


def rewrite_best(
    task: Task, language: str, preferred: Iterable[SourceSentence], round_number: int
) -> list[RewrittenWindow]:
    """Rewrite as many of the preferred sentences as fit into enough windows to fill the budget."""
    rewriter = window_rewriter(task, language)
    count = math.ceil(task.options.words / _WORDS_A_WINDOW)
    windows = fill_windows(preferred, rewriter, count, 1 if round_number == 1 else _LATER_WINDOW_SHARE)
    beams = beam_width(task)
    rewrites: list[RewrittenWindow] = []
    while batch := windows[len(rewrites) : len(rewrites) + _WINDOWS_BETWEEN_REPORTS]:
        if rewrites:
            task.report(Progress(f"Rewriting ({len(rewrites) / len(windows):.0%})", round_number))
        words = words_to_ask(batch, math.ceil(task.options.words / count))
        rewrites += map(
            RewrittenWindow, batch, rewriter.rewrite([window.text for window in batch], words, beams)
        )
    note_faults(task, [beam for rewrite in rewrites for beam in rewrite.beams])
    return rewrites


def note_faults(task: Task, written: Sequence[Beam]) -> None:
    applies = {
        _CUT_OFF: any(beam.cut_off for beam in written),
        _NO_SCORES: {beam.log_probability for beam in written} == {UNSCORED},
    }
    task.note_once(note for note in applies if applies[note])


def beam_width(task: Task) -> int:
    return 1 if "beams" in task.without else _BEAMS


def words_to_ask(windows: Sequence[Window], wanted: int) -> int:
    return min(wanted, int(_MOST_WRITTEN_OF_READ * min(window.words for window in windows)))


def fill_windows(
    preferred: Iterable[SourceSentence], rewriter: Rewriter, count: int, share: float = 1
) -> list[Window]:
    """As many of the preferred sentences as `count` windows hold, in source order and evenly spread.

    `share` is how much of the model's window each may use.
    """
    capacity = int(rewriter.window_tokens * share)
    sizes: dict[int, int] = {}
    taken: list[SourceSentence] = []
    total = longest = 0
    for sentence in preferred:
        size = rewriter.count_tokens([Window((sentence,)).text])[0]
        if size > capacity:
            continue
        # A cut falls between sentences, so each one may waste up to a sentence of room.
        if total + size > count * capacity - (count - 1) * max(longest, size):
            break
        taken.append(sentence)
        sizes[sentence.index], total, longest = size, total + size, max(longest, size)

    groups: list[list[SourceSentence]] = []
    filled = placed = 0
    for sentence in sorted(taken):
        size = sizes[sentence.index]
        if not groups or filled + size > capacity or placed + size / 2 > total * len(groups) / count:
            groups.append([])
            filled = 0
        groups[-1].append(sentence)
        filled, placed = filled + size, placed + size
    return [Window(tuple(group)) for group in groups]


def share_read(read: int, total: int) -> str:
    """The note of a method that reads only the opening."""
    if read == total:
        return f"The model read all {total:,} words."
    return f"The model read only the first {read:,} of {total:,} words ({read * 100 // total}%)."
