"""Builds a user's edited version of a summary. The user sends wording and references, never sources."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from summaries.core import limits
from summaries.core.document import Document
from summaries.core.errors import InputError
from summaries.core.headings import Headings
from summaries.core.marks import Marks
from summaries.core.speakers import Senders
from summaries.core.styles import STYLES, SummaryStyle
from summaries.core.summary import SentenceKind, Source, Summary, SummarySentence
from summaries.core.words import count_words


class SourceReference(NamedTuple):
    document: int  # position among the inputs
    start: int  # of one of its sentences


@dataclass(frozen=True)
class KeptSentence:
    reference: int | SourceReference  # an int is a position in the text being edited
    text: str
    starts_paragraph: bool = False
    heading: str = ""  # if none is chosen, the one that the editor would offer
    reviewed: bool = False


def rebuild(
    choices: Sequence[KeptSentence],
    base: Sequence[SummarySentence],
    documents: Sequence[Document],
    summary: Summary,
    style: SummaryStyle = STYLES[0],
) -> tuple[SummarySentence, ...]:
    """`base` is a side of `summary`, or one of its versions."""
    if not choices:
        raise InputError("Keep at least one sentence.")
    if len({(choice.reference, *choice.text.split()) for choice in choices}) < len(choices):
        raise InputError("A sentence may be used only once.")
    _check_length(choice.text for choice in choices)
    kept, senders = {choice.reference for choice in choices}, Senders(documents)
    base = list(map(senders.put_on, base))
    # A source that two sentences cite was swapped for the one that is gone.
    marks = Marks(
        summary, senders, [base[place] for place in sorted(range(len(base)), key=kept.__contains__)]
    )
    headings = Headings.of(base, summary, documents, style, senders)
    sentences = (
        _worded(headings.put_on(_find(choice.reference, base, documents, marks), choice.heading), choice)
        for choice in choices
    )
    return senders.name_speakers(sorted(sentences, key=headings.rank))


def has_point(sentences: Iterable[SummarySentence], point: SummarySentence) -> bool:
    """A point that the user has reworded is known by its sources."""
    return any(
        one.text == point.text or (one.kind == SentenceKind.EDITED and one.sources == point.sources)
        for one in sentences
    )


def with_point(
    base: Sequence[SummarySentence], point: SummarySentence, headings: Headings
) -> tuple[SummarySentence, ...]:
    """The point goes last under the catch-all heading, or last of all."""
    _check_length(one.text for one in (*base, point))
    # In a paragraph of its own, since it does not follow from the sentence before, or share its speaker.
    point = replace(headings.put_on(point), starts_paragraph=True)
    ends = [place for place, one in enumerate(base, 1) if one.aspect == point.aspect]
    place = max(ends, default=len(base))
    return (*base[:place], point, *base[place:])


def source_sentence(documents: Sequence[Document], reference: SourceReference) -> SummarySentence:
    position, start = reference
    if 0 <= position < len(documents):
        document = documents[position]
        index = bisect_left(document.sentences, start, key=lambda sentence: sentence.start)
        if index < len(document.sentences) and document.sentences[index].start == start:
            source = Source.of(document, position, start, document.sentences[index].end)
            return SummarySentence(source.quote, SentenceKind.COPIED, (source,))
    raise InputError("The source has no such sentence.")


def references_behind(sentence: SummarySentence, documents: Sequence[Document]) -> list[SourceReference]:
    """The whole source sentences that it cites, in reading order. A source may be only a clause."""
    found: set[SourceReference] = set()
    for source in sentence.sources:
        sentences = documents[source.document].sentences
        first = bisect_right(sentences, source.start, key=lambda other: other.end)
        last = bisect_left(sentences, source.end, key=lambda other: other.start)
        found.update(SourceReference(source.document, other.start) for other in sentences[first:last])
    return sorted(found)


def _check_length(texts: Iterable[str]) -> None:
    words = sum(map(count_words, texts))
    if words > limits.MAX_VERSION_WORDS:
        raise InputError(f"A version may have at most {limits.MAX_VERSION_WORDS:,} words, not {words:,}.")


def _find(
    reference: int | SourceReference,
    base: Sequence[SummarySentence],
    documents: Sequence[Document],
    marks: Marks,
) -> SummarySentence:
    if isinstance(reference, SourceReference):
        return marks.put_on(source_sentence(documents, reference))
    if not 0 <= reference < len(base):
        raise InputError("The summary has no such sentence.")
    return base[reference]


def _worded(sentence: SummarySentence, choice: KeptSentence) -> SummarySentence:
    words = choice.text.split()
    if not words:
        raise InputError("A kept sentence is empty. Write something in it, or untick Keep.")
    sentence = replace(sentence, starts_paragraph=choice.starts_paragraph)
    if words == sentence.text.split():
        is_reviewed = choice.reviewed and sentence.kind == SentenceKind.REWRITTEN
        return replace(sentence, reviewed=sentence.reviewed or is_reviewed)
    # The verdict and the other marks described the old wording. Disputes are about the sources, so they stay.
    return replace(
        sentence,
        text=" ".join(words),
        kind=SentenceKind.EDITED,
        checks_passed=None,
        doubtful=False,
        doubt="",
        doubted_words=(),
        reviewed=False,
        shortened=False,
        fell_back=False,
        compressed=False,
        backing=(),
        ratings=(),
        is_new=False,
    )
