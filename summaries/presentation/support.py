"""A digest's marks on a sentence: the sources that back it, and disputed figures."""

from typing import NamedTuple

from summaries.core.summary import SummarySentence
from summaries.presentation.overview import Overview
from summaries.presentation.quotations import Quotation, quotations

MOST_LISTED = 50  # a table can have thousands of rows that say the same


class Backing(NamedTuple):
    backing: list[Quotation]  # the first of them
    total: int
    disputes: list[list[tuple[str, list[Quotation]]]]  # each figure with its sources


def backing_of(sentence: SummarySentence, overview: Overview) -> Backing:
    disputes = [
        [(figure.text, quotations(figure.sources, overview)) for figure in dispute]
        for dispute in sentence.disputes
    ]
    return Backing(quotations(sentence.backing[:MOST_LISTED], overview), len(sentence.backing), disputes)
