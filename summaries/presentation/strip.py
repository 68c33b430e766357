"""Where in the source a summary draws from, as marks along a line."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from summaries.presentation.sentences import Input, LinkedSentence

_WIDTH = 1000  # of the viewBox in strip.html
_THINNEST = 8


class Tick(NamedTuple):
    x: int
    width: int
    anchor: str  # of the summary sentence


class Strip(NamedTuple):
    ticks: list[Tick]
    first: str
    last: str
    description: str


def strip_of(inputs: Sequence[Input], sentences: Sequence[LinkedSentence]) -> Strip:
    before = [0, *accumulate(len(item.content.text) for item in inputs)]
    ticks, thirds = [], [0, 0, 0]
    for linked in sentences:
        for source in linked.sentence.sources:
            share = (before[source.document] + source.start) / before[-1]
            width = max(_WIDTH * (source.end - source.start) // before[-1], _THINNEST)
            ticks.append(Tick(min(int(_WIDTH * share), _WIDTH - width), width, linked.anchor))
            thirds[int(3 * share)] += 1
    description = "Passages used: {} in the first third of the source, {} in the middle, {} in the last."
    return Strip(ticks, *_ends(inputs), description.format(*thirds))


def _ends(inputs: Sequence[Input]) -> tuple[str, str]:
    if len(inputs) > 1:
        return "Document 1", f"Document {len(inputs)}"
    content = inputs[0].content
    first, last = content.place_at(0), content.place_at(len(content.text))
    return (first.capitalize(), last.capitalize()) if first and first != last else ("Start", "End")
