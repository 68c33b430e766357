"""A summary sentence with its links to the source."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from django.urls import reverse

from summaries.core import document as core_document
from summaries.core.formats import RECORDINGS, ending_of
from summaries.core.summary import SentenceKind, Source, SummarySentence
from summaries.models import Document
from summaries.presentation.difference import DiffRun, copied_and_new, difference, shared_words
from summaries.presentation.support import Backing

_MOST_PAGES = 3


def is_named_pdf(document: Document) -> bool:
    return document.file_name.lower().endswith(".pdf")


def recording_type(document: Document) -> str:
    return RECORDINGS.get(ending_of(document.file_name), "")


class Link(NamedTuple):
    address: str
    label: str


@dataclass(frozen=True)
class Input:
    """One of the documents in the source pane."""

    document: Document
    content: core_document.Document

    def link_at(self, offset: int) -> Link:
        address, page = reverse("original", args=[self.document.id]), self.content.page_at(offset)
        if page and is_named_pdf(self.document):
            return Link(f"{address}#page={page}", f"Open page {page}")
        if (seconds := self.content.time_at(offset)) is not None and recording_type(self.document):
            return Link(f"{address}#t={seconds}", f"Play from {self.content.place_at(offset)}")
        return Link(address, "Download the original")

    def pages_under(self, source: Source) -> list[dict[str, object]]:
        """The pictures of the PDF's pages that a source is on, for pages.js."""
        first, last = self.content.page_at(source.start), self.content.page_at(source.end - 1)
        if not (first and last and is_named_pdf(self.document)):
            return []
        query = {"start": source.start, "end": source.end}
        return [
            {
                "number": number,
                "address": reverse("page_picture", args=[self.document.id], query=query | {"page": number}),
            }
            for number in range(first, last + 1)[:_MOST_PAGES]
        ]


class SourceLinks(NamedTuple):
    title: str  # empty when there is only one document
    places: str
    links: list[Link]


class MarkedRun(NamedTuple):
    text: str
    is_new: bool  # not the source's wording
    is_doubted: bool


@dataclass(frozen=True)
class LinkedSentence:
    sentence: SummarySentence
    inputs: Sequence[Input]
    anchor: str
    number: int  # from 1, as its footnote in an export
    support: Backing
    starts_line: bool = False

    @property
    def spans(self) -> str:
        """For sources.js."""
        return json.dumps([self._span(source) for source in self._sources])

    @cached_property
    def citations(self) -> list[SourceLinks]:
        """Its source links, grouped by document."""
        citations = []
        for position, sources in groupby(self._sources, key=lambda source: source.document):
            item, own = self.inputs[position], list(sources)
            starts, ends = [one.start for one in own], [at for one in own for at in (one.start, one.end - 1)]
            ends = starts if item.content.times else ends
            places = _joined(list(dict.fromkeys(filter(None, map(item.content.place_at, ends)))))
            links = list(dict.fromkeys(map(item.link_at, starts)))
            citations.append(SourceLinks(item.document.title if len(self.inputs) > 1 else "", places, links))
        return citations

    @cached_property
    def wording(self) -> list[MarkedRun]:
        return marked_runs(self.sentence)

    @property
    def label(self) -> str:
        return label_of(self.sentence)

    @cached_property
    def difference(self) -> list[DiffRun]:
        if (self.sentence.kind == SentenceKind.COPIED and not self.sentence.compressed) or not self._sources:
            return []
        return difference(_quoted(self.sentence), self.sentence.text)

    @property
    def _sources(self) -> list[Source]:
        return in_order(self.sentence.sources)

    def _span(self, source: Source) -> dict[str, object]:
        item = self.inputs[source.document]
        return {
            "document": source.document,
            "start": source.start,
            "end": source.end,
            "place": item.content.place_of(source.start, source.end),
            "link": item.link_at(source.start)._asdict(),
            "pages": item.pages_under(source),
            "shared": shared_words(source.quote, self.sentence.text),
        }


def marked_runs(sentence: SummarySentence) -> list[MarkedRun]:
    text = sentence.text
    is_new, is_doubted = [False] * len(text), [False] * len(text)
    if sentence.kind != SentenceKind.COPIED:
        runs = copied_and_new(_quoted(sentence), text)
        is_new = [
            mark for run in runs for mark in [run.kind == "new"] * len(run.text) + [False] * len(run.gap)
        ]
    if sentence.doubtful and sentence.is_in_doubt:
        for start, end in sentence.doubted_words or [(0, len(text))]:
            is_doubted[start:end] = [True] * (end - start)
    letters = zip(text, is_new, is_doubted, strict=True)
    return [
        MarkedRun("".join(letter for letter, *_ in run), *marks)
        for marks, run in groupby(letters, key=lambda letter: letter[1:])
    ]


def label_of(sentence: SummarySentence) -> str:
    """How its wording came about, for the result page, the editor and the exports alike."""
    if sentence.kind == SentenceKind.EDITED:
        return "Edited, unchecked"
    only_drops = sentence.kind == SentenceKind.REWRITTEN and all(
        run.kind != "new" for run in difference(_quoted(sentence), sentence.text)
    )
    return (
        "Shortened" if only_drops or sentence.compressed or sentence.shortened else sentence.kind.capitalize()
    )


def in_order(sources: Sequence[Source]) -> list[Source]:
    return sorted(sources, key=lambda source: (source.document, source.start))


def _quoted(sentence: SummarySentence) -> str:
    return " ".join(source.quote for source in in_order(sentence.sources))


def _joined(places: list[str]) -> str:
    """Such as "Page 3", "Slides 2, 5" or "1:05, 2:40"."""
    if len(places) > 1 and (unit := places[0].rpartition(" ")[0]):
        return f"{unit}s {', '.join(place.rpartition(' ')[2] for place in places)}".capitalize()
    return ", ".join(places).capitalize()
