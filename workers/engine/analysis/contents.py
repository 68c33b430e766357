"""One document's outline, and its amounts, dates and deadlines."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from summaries.core.analysis import Chapter, Contents, Mention
from summaries.core.document import BlockKind, Document
from summaries.core.request import Progress, Reporter
from summaries.core.summary import Source
from summaries.core.text.dates import stated_in
from workers.engine.analysis.chapters import chapters_of
from workers.engine.backends.interfaces import Backends
from workers.engine.preparing.bundle import main_part
from workers.engine.preparing.corpus import Corpus

_MOST_CHAPTERS = 20
_LEAST_WORDS = 1_500  # for a text without headings to need an outline
_MOST_MENTIONS = 200  # of each kind
_AROUND = 90  # characters of a long sentence, on each side


def contents_of(document: Document, models: Backends, report: Reporter = lambda progress: None) -> Contents:
    report(Progress("Finding amounts and dates"))
    main, counts, mentions = main_part(document), Counter[str](), []
    for mention in _mentions(main):
        counts[mention.kind] += 1
        mentions += [mention] * (counts[mention.kind] <= _MOST_MENTIONS)
    notes = [
        f"These are the first {_MOST_MENTIONS} of {count:,} {kind}s."
        for kind, count in counts.items()
        if count > _MOST_MENTIONS
    ]
    if main is not document:
        notes.append(f"Only “{main.title}” is listed, and not the bits of other documents in the file.")
    report(Progress("Finding chapters"))
    return Contents(_chapters(main), tuple(mentions), tuple(notes))


def _chapters(document: Document) -> tuple[Chapter, ...]:
    is_long = document.words_before[-1] >= _LEAST_WORDS and document.page_unit != "row"
    if not (document.sentences and (is_long or len(document.blocks_of(BlockKind.HEADING)) > 2)):
        return ()
    chapters = chapters_of(Corpus([document]), _MOST_CHAPTERS)
    return tuple(
        Chapter(title, replace(own[0].source, quote="")) for title, own in chapters if len(chapters) > 1
    )


def _mentions(document: Document) -> Iterator[Mention]:
    """In its sentences and its headings, where a date often stands."""
    spans = [one[:2] for one in document.sentences] + [
        one[:2] for one in document.blocks_of(BlockKind.HEADING)
    ]
    for first, last in sorted(set(spans)):
        for start, end, kind in stated_in(document.text[first:last]):
            if kind != "period":
                start, end = first + start, first + end
                quoted = Source.of(document, 0, max(first, start - 2 * _AROUND), min(last, end + _AROUND))
                cut = f"{'…' * (quoted.start > first)}{quoted.quote}{'…' * (quoted.end < last)}"
                yield Mention(kind, document.text[start:end], (start, end), replace(quoted, quote=cut))
