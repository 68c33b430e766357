"""Whole reviews, each with the sentence by which a theme counted it."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from summaries.core.packed import column
from summaries.core.summary import SummarySentence
from summaries.presentation.sentences import Input

Span = tuple[int, int, int]  # document, start and end


class Row(NamedTuple):
    place: str
    rating: float | None
    before: str
    marked: str
    after: str
    passage: str  # the URL parameter that selects it in the source


def rated(inputs: Sequence[Input], theme: SummarySentence | None, rating: str) -> list[Span]:
    """A theme's reviews, the most typical first, or else all of them. An empty rating stands for any."""
    if theme:
        spans = [(one.document, one.start, one.end) for one in theme.backing]
    else:
        spans = []
        for position, item in enumerate(inputs):
            starts, blocks = (column(item.content.sentences, place) for place in (0, 2))
            firsts = dict(zip(reversed(blocks), reversed(starts), strict=True))
            count = 1 if item.content.is_one_review(len(inputs)) else None
            spans += ((position, start, start) for start in sorted(firsts.values())[:count])
    if not rating:
        return spans
    given = ((span, inputs[span[0]].content.rating_at(span[1])) for span in spans)
    return [span for span, value in given if value is not None and f"{value:g}" == rating]


def row_of(inputs: Sequence[Input], position: int, start: int, end: int) -> Row:
    item = inputs[position]
    content, text = item.content, item.content.text
    block = content.blocks[bisect_right(column(content.blocks, 0), start) - 1]
    place = ", ".join(filter(None, (item.document.title if len(inputs) > 1 else "", content.place_at(start))))
    parts = text[block.start : start], text[start:end], text[end : block.end]
    return Row(place or "In the source", content.rating_at(start), *parts, f"{position}-{start}")
