"""Stage one for a writer: which of the text it reads."""

import math
from collections.abc import Sequence

import numpy as np

from workers.engine.backends.interfaces import ChatModel
from workers.engine.common.arrays import Floats
from workers.engine.extracting.selection.extraction import ranked
from workers.engine.preparing.context import Context
from workers.engine.preparing.corpus import SourceSentence, words_in
from workers.engine.preparing.task import Task
from workers.engine.preparing.window import Window

_WORDS_A_DRAFT = 250  # a longer summary is written in parts
_INSTRUCTION_TOKENS = 250
_REPLY_TOKENS_A_WORD = 2.5
# A slow model reads this many tokens for each word of the summary, within these bounds.
_TOKENS_A_WORD, _FEWEST_TOKENS, _MOST_TOKENS = 14, 700, 2400
_SLACK = 1.15  # a text that nearly fits is read whole
_NEIGHBOURS = [0.15, 1, 0.15]  # so that the writer sees runs of text, and not loose sentences


def capacity_of(model: ChatModel, budget: int) -> int:
    """How many tokens of the source go into one prompt."""
    words = min(budget, _WORDS_A_DRAFT)
    room = (model.context_tokens - _INSTRUCTION_TOKENS - _REPLY_TOKENS_A_WORD * words) / _SLACK
    wanted = min(max(_TOKENS_A_WORD * words, _FEWEST_TOKENS), _MOST_TOKENS) if model.is_slow else math.inf
    return int(min(room, wanted))


def choose_windows(
    task: Task,
    context: Context,
    model: ChatModel,
    language: str,
    salience: Floats,
    capacity: int,
    among: Sequence[SourceSentence] = (),
) -> list[Window]:
    """The whole text if it fits. Otherwise the most salient sentences, with those that they need.

    With `among`, it is one window of those sentences.
    """
    corpus, allowed = task.corpus, {one for one in among or task.corpus.sentences if one.language == language}
    count = 1 if among else math.ceil(task.options.words / _WORDS_A_DRAFT)
    smoothed = np.convolve(np.pad(salience, 1), _NEIGHBOURS, "valid")
    room, sizes = count * capacity, dict[SourceSentence, int]()
    candidates = [one for one in ranked(corpus, smoothed) if one in allowed]
    if allowed and words_in(allowed) <= room * _SLACK:
        whole = sorted(allowed)
        if sum(tokens := _sizes(model, whole)) <= room * _SLACK:
            return _parts(dict(zip(whole, tokens, strict=True)), count)
    openings = [one for one in candidates if one.index == 0]  # says what the document is
    for sentence in [*openings, *candidates]:
        wanted = dict.fromkeys([sentence, context.header(sentence), *context.needed_by(sentence)])
        new = [one for one in wanted if one and one not in sizes]
        if new and sum(tokens := _sizes(model, new)) <= room:
            sizes.update(zip(new, tokens, strict=True))
            room -= sum(tokens)
        elif new and room < capacity / 20:
            break
    return _parts(sizes, count)


def _sizes(model: ChatModel, sentences: Sequence[SourceSentence]) -> list[int]:
    return [
        size + 2 for size in model.count_tokens([one.tidied for one in sentences])
    ]  # and a heading or a gap


def _parts(sizes: dict[SourceSentence, int], count: int) -> list[Window]:
    parts: list[list[SourceSentence]] = [[] for _ in range(count)]
    placed, total = 0, sum(sizes.values())
    for sentence in sorted(sizes):
        parts[placed * count // total].append(sentence)
        placed += sizes[sentence]
    return [Window(tuple(part)) for part in parts if part]
