"""Searching and browsing the source's sentences, a few at a time. They are numbered across all documents."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from summaries.core.document import BlockKind, Document
from summaries.core.editing import SourceReference
from summaries.core.headings import Headings
from summaries.core.marks import Marks
from summaries.core.packed import column
from summaries.presentation.editor import EditorRow, source_row
from summaries.presentation.overview import Overview

SHOWN = 20
MAX_QUERY_CHARACTERS = 200
_CONTEXT = 2  # sentences before a match
_STRIDE = 3 * SHOWN  # between landmarks where there are no headings
_LABEL_CHARACTERS = 70
_PLAIN_QUOTES = str.maketrans("‘’“”", "''\"\"")


class Landmark(NamedTuple):
    number: int
    label: str


@dataclass(frozen=True)
class Found:
    query: str
    rows: list[tuple[EditorRow, int]]  # each with the number from which to read its context
    start: int
    total: int

    @property
    def end(self) -> int:
        return self.start + len(self.rows)

    @property
    def previous(self) -> int:
        return max(0, self.start - SHOWN)


def find(overview: Overview, headings: Headings, query: str = "", start: int = 0) -> Found:
    """Sentences that hold every word of the query. Matching inside words also serves unspaced scripts."""
    terms = set(_folded(query).split())
    matches: Sequence[int] = range(sum(len(document.sentences) for document in overview.contents))
    if terms:
        texts = (
            _folded(document.text[start:end])
            for document in overview.contents
            for start, end in zip(column(document.sentences, 0), column(document.sentences, 1), strict=True)
        )
        matches = [number for number, text in enumerate(texts) if all(term in text for term in terms)]
    start = max(0, min(start, len(matches) - 1))
    marks = Marks(overview.summary.content(), overview.senders)
    rows = [
        (
            source_row(_reference(overview.contents, number), overview, marks, headings),
            max(0, number - _CONTEXT),
        )
        for number in matches[start : start + SHOWN]
    ]
    return Found(query, rows, start, len(matches))


def _reference(documents: Sequence[Document], number: int) -> SourceReference:
    before = [0, *accumulate(len(document.sentences) for document in documents)]
    position = bisect_right(before, number) - 1
    return SourceReference(position, documents[position].sentences[number - before[position]].start)


def landmarks(overview: Overview) -> list[tuple[str, list[Landmark]]]:
    """Each document's title, and the places in it to jump to."""
    groups, before = [], 0
    for row, document in zip(overview.documents, overview.contents, strict=True):
        groups.append((row.title, [Landmark(before + index, label) for index, label in _places(document)]))
        before += len(document.sentences)
    return groups


def _places(document: Document) -> Iterator[tuple[int, str]]:
    sentences = document.sentences
    # Of consecutive headings, keep the last: it is the one that the sentence stands under.
    starts = column(sentences, 0)
    spans = {
        bisect_left(starts, start): (start, end) for start, end, *_ in document.blocks_of(BlockKind.HEADING)
    }
    last = -_STRIDE
    for index in range(len(sentences)):
        if index in spans or index - last >= _STRIDE:
            sentence = sentences[index]
            start, end = spans.get(index, (sentence.start, sentence.end))
            label = document.text[start : min(end, start + _LABEL_CHARACTERS)]
            label += "…" if end - start > _LABEL_CHARACTERS else ""
            place = document.place_at(sentence.start).capitalize()
            yield index, f"{place} · {label}" if place else label
            last = index


def _folded(text: str) -> str:
    return text.casefold().translate(_PLAIN_QUOTES)
