"""The parts of the source that no summary draws from."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from heapq import nlargest
from typing import NamedTuple

from summaries.core.sections import Section, sections_of
from summaries.presentation.columns import Column
from summaries.presentation.sentences import Input

MOST_GAPS = 200


class Gap(NamedTuple):
    document: int
    start: int
    title: str
    words: int
    place: str = ""
    within: str = ""  # the document's title, when there are several
    is_left_out: bool = False  # by the user, from every column
    point: str = ""  # its weightiest sentence


def gaps_of(inputs: Sequence[Input], columns: Sequence[Column]) -> list[Gap]:
    """The uncited parts, each as large as possible: a whole document, a chapter or a subsection.

    Where a method has weighed the sentences, a part is named only if it has a key point, or was left out.
    """
    used = defaultdict(list)
    for column in columns:
        for linked in column.sentences:
            for source in linked.sentence.sources:
                used[source.document].append(source.start)
    if not used or any(column.text.summary.is_question for column in columns):
        return []
    left_out = set.intersection(*({span[:2] for span in column.left_out_spans} for column in columns))

    points = list(dict.fromkeys(point for column in columns for point in column.key_points))
    gaps = []
    for position, item in enumerate(inputs):
        title = item.document.title
        if position in used:
            within = title if len(inputs) > 1 else ""
            for first, *beneath in _unused(sections_of(item.content), used[position]):
                parts = [section for section in (first, *beneath) if section.words]
                words, place = sum(part.words for part in parts), item.content.place_at(first.start)
                unticked = all((position, part.start) in left_out for part in parts)
                inside = (
                    one
                    for one in points
                    if one.document == position and first.start <= one.start < parts[-1].end
                )
                if (point := next(inside, None)) or unticked or not points:
                    start, quote = (point.start, point.quote) if point else (first.start, "")
                    gaps.append(Gap(position, start, first.title, words, place, within, unticked, quote))
        # A document that was given twice is linked at one of its positions.
        elif all(inputs[other].document != item.document for other in used):
            gaps.append(Gap(position, 0, title, item.document.words, "whole document"))
    return gaps


def largest(gaps: Sequence[Gap]) -> list[Gap]:
    """As many as a page lists, in reading order."""
    return sorted(nlargest(MOST_GAPS, gaps, key=lambda gap: gap.words))


def _unused(sections: Sequence[Section], offsets: Collection[int]) -> Iterator[list[Section]]:
    """Each largest subtree of sections that holds none of the offsets, as a list with its root first."""
    covered: set[int] = set()
    for offset in offsets:
        index: int | None = bisect_right(sections, offset, key=lambda section: section.start) - 1
        while index is not None and index >= 0:
            covered.add(index)
            index = sections[index].parent

    family: list[Section] = []
    for number, section in enumerate(sections):
        if family and (section.parent is None or section.parent in covered):
            yield family
            family = []
        if number not in covered:
            family.append(section)
    if family:
        yield family
