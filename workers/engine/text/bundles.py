"""Finds where each document begins in a file that holds several, such as a gazette or a year's minutes.

The sign is a title block that comes again: lines that open with the same words, and go on differently.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from summaries.core.document import Block, BlockKind, Document
from summaries.core.speakers import SENDER, SPEAKER, speakers_of
from summaries.core.words import count_words, ends_sentence
from workers.engine.text.terms import STOP_TERMS, terms_of

_FEWEST_LINES = 3
_LONGEST_LINE, _LONGEST_LABELLED_LINE = 20, 50  # words
_SHORTEST_DOCUMENT = 80  # words
_MOST_DOCUMENTS = 20  # more are the entries of one list, such as tickets or releases


class DocumentStart(NamedTuple):
    start: int
    title: str
    is_masthead: bool = False  # several headings in a row


class _Line(NamedTuple):
    block: Block
    text: str
    terms: tuple[str, ...]  # without figures, so that a running header's page number changes nothing

    @property
    def is_heading(self) -> bool:
        return self.block.kind is BlockKind.HEADING


def document_starts(document: Document) -> list[DocumentStart]:
    """Empty for a single document. A thread's messages and a transcript's turns belong together."""
    if document.page_unit != "page" or speakers_of(document):
        return []
    runs = list(_title_blocks(document))
    if any(SENDER.match(line.text) for run in runs for line in run):
        return []
    leading = [run for run in runs[:1] if not _is_long(document, 0, run[0].block.start)]
    # Further in, only stacked headings count: labelled lines are more often "Action", "Owner" and "Due".
    early = (run for run in runs if run[0].block.start < len(document.text) / 2)
    stacked = [run for run in early if _is_stacked(run)]
    for model in [*leading, *stacked[:1]]:
        if found := _repeats(document, model, runs[runs.index(model) + 1 :]):
            return found if len(found) <= _MOST_DOCUMENTS else []
    return []


def _title_blocks(document: Document) -> Iterator[list[_Line]]:
    def is_line(block: Block) -> bool:
        if block.kind is not BlockKind.PARAGRAPH:
            return block.kind is BlockKind.HEADING
        text = document.text[block.start : block.end]
        if SPEAKER.match(text):  # a label, such as "Present:"
            return count_words(text) <= _LONGEST_LABELLED_LINE
        return count_words(text) <= _LONGEST_LINE and not ends_sentence(text)

    for are_lines, blocks in groupby(document.blocks, is_line):
        texts = ((block, document.text[block.start : block.end]) for block in blocks if are_lines)
        lines = [line for block, text in texts if (line := _Line(block, text, _wording(text))).terms]
        if len(_first_terms(lines)) >= _FEWEST_LINES and any(line.is_heading for line in lines):
            yield lines


def _repeats(document: Document, model: list[_Line], later: Sequence[list[_Line]]) -> list[DocumentStart]:
    found: list[DocumentStart] = []
    for run in later:
        shared = _first_terms(model) & _first_terms(run)
        if len(shared) < max(_FEWEST_LINES, len(_first_terms(model)) / 2):
            continue
        first, this = (_trimmed(lines, shared) for lines in (model, run))
        # A running header is the same each time, and so are the parties above a contract's schedule.
        known = {line.terms for line in first}
        new = [line for line in this if line.terms not in known]
        opening, before = _opening(this, first), found or [_opening(first, this)]
        if _first_terms(new) & shared and _is_long(document, before[-1].start, opening.start):
            found = [*before, opening]
    if found and _is_long(document, 0, found[0].start):
        return [DocumentStart(0, "Before the first title"), *found]
    return [found[0]._replace(start=0), *found[1:]] if found else []


def _trimmed(run: list[_Line], shared: set[str]) -> list[_Line]:
    """Without the lines that sign the document before."""
    first = next(place for place, line in enumerate(run) if line.terms[0] in shared)
    return run[first - len(list(takewhile(lambda line: line.is_heading, reversed(run[:first])))) :]


def _opening(run: list[_Line], other: list[_Line]) -> DocumentStart:
    """Its title is the line that best tells it from the other document."""
    known = {term for line in other for term in line.terms}
    title = max(run, key=lambda line: (not known.issuperset(line.terms), line.is_heading, _letters(line)))
    return DocumentStart(run[0].block.start, title.text, _is_stacked(run))


def _is_stacked(run: list[_Line]) -> bool:
    return sum(line.is_heading for line in run) >= _FEWEST_LINES


def _letters(line: _Line) -> int:
    return sum(map(str.isalpha, line.text))


def _wording(text: str) -> tuple[str, ...]:
    return tuple(term for term in terms_of(text) if term.isalpha() and term not in STOP_TERMS)


def _first_terms(lines: Sequence[_Line]) -> set[str]:
    return {line.terms[0] for line in lines}


def _is_long(document: Document, start: int, end: int) -> bool:
    return count_words(document.text[start:end]) >= _SHORTEST_DOCUMENT
