"""The steps of a review: each written sentence beside the passages that it rests on."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from summaries.core.document import BlockKind
from summaries.core.summary import SentenceKind, Source
from summaries.presentation.editor import EditorRow
from summaries.presentation.overview import Overview
from summaries.presentation.quotations import quotations
from summaries.presentation.sentences import in_order

_BESIDE = 240  # characters, at most, of the sentence on each side


class Excerpt(NamedTuple):
    """Cited sentences that stand together, with their neighbours."""

    setting: str  # its sender, heading and page
    runs: list[tuple[str, bool]]  # each text, and whether it is cited


class Step(NamedTuple):
    row: EditorRow
    excerpts: list[Excerpt]


def steps_of(rows: Sequence[EditorRow], overview: Overview) -> list[Step]:
    """Those in doubt come first."""
    written = [row for row in rows if row.sentence.kind != SentenceKind.COPIED]
    written.sort(key=lambda row: not row.sentence.is_in_doubt)
    return [Step(row, _excerpts(row.sentence.sources, overview)) for row in written]


def _excerpts(sources: Sequence[Source], overview: Overview) -> list[Excerpt]:
    excerpts: list[Excerpt] = []
    last: Source | None = None
    for source in in_order(sources):
        document, setting = overview.contents[source.document], _setting(source, overview)
        text, sentences = document.text, document.sentences
        place = bisect_right(sentences, source.start, key=lambda one: one.start) - 1
        start = max(sentences[max(place - 1, 0)].start, source.start - _BESIDE)
        end = min(sentences[min(place + 1, len(sentences) - 1)].end, source.end + _BESIDE)
        is_near = last and last.document == source.document and 0 <= source.start - last.end <= _BESIDE
        if last and is_near and excerpts[-1].setting == setting:
            excerpts[-1].runs[-1] = (text[last.end : source.start], False)
        else:
            cut = "…" * (start == source.start - _BESIDE)
            excerpts.append(Excerpt(setting, [(cut + text[start : source.start], False)]))
        after = text[source.end : end] + "…" * (end == source.end + _BESIDE)
        excerpts[-1].runs.extend([(source.quote, True), (after, False)])
        last = source
    return [
        Excerpt(setting, [(text.replace("\n\n", "\n"), is_cited) for text, is_cited in runs])
        for setting, runs in excerpts
    ]


def _setting(source: Source, overview: Overview) -> str:
    document = overview.contents[source.document]
    headings = [one for one in document.blocks_of(BlockKind.HEADING) if one.end <= source.start]
    heading = document.text[headings[-1].start : headings[-1].end] if headings else ""
    sender = overview.senders.at(source)
    [quotation] = quotations([source], overview)
    return " · ".join(filter(None, ("" if sender in heading else sender, heading, quotation.place)))
