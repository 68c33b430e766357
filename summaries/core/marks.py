"""A digest's marks: what their absence means, and which a source sentence takes into an edited version."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from summaries.core.speakers import Senders, label_length
from summaries.core.summary import Source, Summary, SummarySentence

# Notes that say why a mark is missing. Stored results have them, and are recognised by this wording.
NOTHING_NEW = "Nothing new since the last digest."
NO_NEWS_CHOSEN = "Nothing new was chosen, though the sources have some sentences that no digest has shown."
NOT_ALL_COMPARED = (
    "Only the likeliest pairs of figures were compared, so the sources may differ in others too."
)
CAVEATS = (NOTHING_NEW, NO_NEWS_CHOSEN, NOT_ALL_COMPARED)


class Marks:
    def __init__(self, summary: Summary, senders: Senders, nearest: Sequence[SummarySentence] = ()) -> None:
        """What is known from the summary's sentences. The `nearest` are consulted first."""
        self._senders = senders
        self._known = [*nearest, *summary.sentences, *summary.extractive]
        self._still_new, self._is_list = summary.still_new or (), summary.is_list

    def put_on(self, copy: SummarySentence) -> SummarySentence:
        [source] = copy.sources

        def has(sources: Iterable[Source]) -> bool:
            return any(_overlaps(source, one.document, one.start, one.end) for one in sources)

        citing = [one for one in self._known if has(one.sources)]
        agreeing = next((one for one in self._known if has(one.backing)), copy)
        disputes = {
            frozenset(figures): tuple(sorted(figures, key=lambda figure: not has(figure.sources)))
            for one in self._known
            for figures in one.disputes
            if any(has(figure.sources) for figure in figures)
        }
        related = next(iter(citing), agreeing)
        differing = (one for one in self._known if disputes.keys() & map(frozenset, one.disputes))
        is_new = related.is_new or any(_overlaps(source, *span) for span in self._still_new)
        # A digest keeps the news apart from the rest, so neither lends its heading to the other.
        alike = (one for one in (related, *differing) if one.aspect and one.is_new == is_new)
        sender = self._senders.at(source)
        origin = related.origin if citing and has(related.sources[:1]) else ""
        if sender:
            origin = "" if label_length(copy.text, sender) else sender
        return replace(
            copy,
            starts_paragraph=self._is_list,
            aspect=next(alike, copy).aspect,
            sender=sender,
            origin=origin,
            backing=tuple(sorted(agreeing.backing, key=lambda one: not has([one]))),
            ratings=agreeing.ratings,
            disputes=tuple(disputes.values()),
            is_new=is_new,
        )


def _overlaps(source: Source, document: int, start: int, end: int) -> bool:
    return source.document == document and source.start < end and start < source.end
