"""Quotations from the source, each with its page, slide, row or time."""

from collections.abc import Iterable
from typing import NamedTuple

from summaries.core.summary import Source
from summaries.presentation.overview import Overview


class Quotation(NamedTuple):
    text: str
    place: str  # names the document too when there are several
    passage: str  # the `passage` URL parameter that selects it


def quotations(sources: Iterable[Source], overview: Overview) -> list[Quotation]:
    return [
        Quotation(source.quote, _place(source, overview), f"{source.document}-{source.start}")
        for source in sources
    ]


def _place(source: Source, overview: Overview) -> str:
    place = overview.contents[source.document].place_of(source.start, source.end)
    if len(overview.documents) == 1:
        return place.capitalize()
    return ", ".join(filter(None, (overview.documents[source.document].title, place)))
