"""A digest's marks on a sentence: the sources that back it, and disputed figures."""

from collections.abc import Sequence
from typing import NamedTuple

from summaries.core.summary import Figure, SummarySentence
from summaries.presentation.overview import Overview
from summaries.presentation.quotations import Quotation, quotations

MOST_LISTED = 50  # a table can have thousands of rows that say the same

Table = list[tuple[str, list[Quotation]]]  # each figure with its sources


class Backing(NamedTuple):
    backing: list[Quotation]  # the first of them
    total: int
    disputes: list[Table]
    repeated: list[Table]  # those that an earlier sentence shows


def backing_of(
    sentence: SummarySentence, overview: Overview, shown: Sequence[Sequence[Figure]] | None = None
) -> Backing:
    """`shown` are its disputes that stand in the running text: by default, all."""
    disputes, repeated = list[Table](), list[Table]()
    for dispute in sentence.disputes:
        table = [(figure.text, quotations(figure.sources, overview)) for figure in dispute]
        (disputes if shown is None or dispute in shown else repeated).append(table)
    backing = quotations(sentence.backing[:MOST_LISTED], overview)
    return Backing(backing, len(sentence.backing), disputes, repeated)
