"""A summary's sentences under their headings, for the pages, the exports and the command line alike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from summaries.core.summary import Figure, Spread, Summary, SummarySentence, join_sentences

NOT_FOUND, NO_ROOM = "Not found", "No room at this length"


@dataclass
class Part:
    heading: str
    paragraphs: list[list[int]] = field(default_factory=list)  # of places among the sentences
    lack: str = ""  # why it has none


def parts_in(
    sentences: Sequence[SummarySentence], summary: Summary | None, is_edited: bool = False
) -> list[Part]:
    """`summary` is the one that they come from, once it is finished. An editor may have dropped a heading."""
    parts: list[Part] = []
    tables = disputes_to_show(sentences)
    for place, sentence in enumerate(sentences):
        if not parts or sentence.aspect not in ("", parts[-1].heading):
            parts.append(Part(sentence.aspect, [[]]))
        elif (
            sentence.starts_paragraph
            or tables[place - 1]
            or not _may_follow(sentence, sentences[parts[-1].paragraphs[-1][0]])
        ):
            parts[-1].paragraphs.append([])
        parts[-1].paragraphs[-1].append(place)
    place = 0
    for heading in summary.headings if summary else ():
        names = [part.heading for part in parts]
        if heading in names:
            place = names.index(heading) + 1
        elif summary and (heading in summary.not_found or not is_edited):
            parts.insert(place, Part(heading, lack=NOT_FOUND if heading in summary.not_found else NO_ROOM))
            place += 1
    return parts


def _may_follow(sentence: SummarySentence, first: SummarySentence) -> bool:
    """A paragraph is printed under the origin of its first sentence, which must be true of them all."""
    if sentence.origin or not first.origin:
        return sentence.origin == first.origin
    if first.origin == first.sender:
        return sentence.sender == first.sender
    return {one.document for one in sentence.sources} <= {one.document for one in first.sources}


def disputes_to_show(sentences: Sequence[SummarySentence]) -> list[list[tuple[Figure, ...]]]:
    """For each sentence, its disputes that no sentence before it has shown."""
    shown: list[list[tuple[Figure, ...]]] = []
    for sentence in sentences:
        earlier = [dispute for disputes in shown for dispute in disputes] if sentence.disputes else []
        shown.append([one for one in sentence.disputes if not any(_is_within(one, told) for told in earlier)])
    return shown


def _is_within(dispute: Sequence[Figure], told: Sequence[Figure]) -> bool:
    """A sentence can give two disputed figures, so the two must share a quotation as well as sources."""
    sources = {source for figure in told for source in figure.sources}
    return all(not sources.isdisjoint(figure.sources) for figure in dispute) and any(
        ours.text == theirs.text for ours in dispute for theirs in told
    )


def lack_notes(summary: Summary) -> list[str]:
    """For a reader who has only the sentences: the headings with nothing under them."""
    filled = {one.aspect for one in summary.sentences}
    crowded = [name for name in summary.headings if name not in filled and name not in summary.not_found]
    lacks = ((NOT_FOUND, summary.not_found), (NO_ROOM, crowded))
    return [f"{why}: {'; '.join(names)}." for why, names in lacks if names]


def notes_beside(summary: Summary) -> list[str]:
    """Its notes, less those that its headings show in place."""
    shown = lack_notes(summary)
    return [note for note in summary.notes if note not in shown]


def spread_in_words(spread: Spread) -> str:
    return ", ".join(f"{count:,} rated {rating:g}" for rating, count in spread)


def overall_ratings(summary: Summary) -> str:
    return f"Of the reviews with text, {spread_in_words(summary.ratings)}." if summary.ratings else ""


def tally(sentence: SummarySentence) -> str:
    """Such as "12 reviews: 9 rated 5, 3 rated 4"."""
    count = f"{len(sentence.backing):,} review{'s' * (len(sentence.backing) != 1)}"
    return f"{count}: {spread_in_words(sentence.ratings)}" if sentence.ratings else count


def as_plain_text(summary: Summary, has_themes: bool = False) -> str:
    """Without a style, only the text."""
    summary = summary.with_warnings()
    if not (summary.headings or summary.is_list or any(one.origin for one in summary.sentences)):
        return summary.text

    def lines(part: Part) -> Iterator[str]:
        yield from filter(None, (part.heading, part.lack))
        for places in part.paragraphs:
            own = [summary.sentences[place] for place in places]
            origin = f"{own[0].origin}: " if own[0].origin else ""
            count = f" ({tally(own[0])})" if has_themes else ""
            yield f"{'- ' * summary.is_list}{origin}{join_sentences(own)}{count}"

    blocks = ["\n".join(lines(part)) for part in parts_in(summary.sentences, summary)]
    return "\n\n".join(filter(None, (overall_ratings(summary), *blocks)))
