"""Tell the line breaks that only wrap plain text from those that end a paragraph."""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Self

from summaries.core.words import STOPS, UNSPACED, WIDE, count_words, is_finished

_FIRST_WORD = re.compile(rf"[^\s{UNSPACED}]*")
_STOP = re.compile(rf"[{STOPS}](?![A-Za-z\d])")
DANGLING = re.compile(r"(?:[,，、]|\b(?:the|an|of|and|or|by|from|with|Mrs?\.|Dr\.))$")
_WRAP_WIDTHS = range(20, 201)
_FULL = 0.8  # proportional type and wrapping by hand leave a ragged edge


class PlainLine(NamedTuple):
    text: str  # trimmed
    indent: int
    page: int | None

    @property
    def width(self) -> int:
        return self.indent + len(self.text) + (0 if self.text.isascii() else len(WIDE.findall(self.text)))


@dataclass(frozen=True)
class Wrapping:
    width: int | None  # None unless the text is hard-wrapped
    is_punctuated: bool

    @classmethod
    def measure(cls, groups: list[list[PlainLine]]) -> Self:
        """`groups` are the runs of lines between blank lines."""
        groups = [group for group in groups if len(group) > 1]
        text = " ".join(line.text for group in groups for line in group)
        is_punctuated = len(_STOP.findall(text)) * 80 >= count_words(text)
        widths = sorted(line.width for group in groups for line in group)
        width = widths[len(widths) * 9 // 10] if widths else 0
        breaks = [pair for group in groups for pair in pairwise(group) if not _opens_paragraph(*pair)]
        full = [(line, below) for line, below in breaks if _is_full(line, below, width)]
        # Full lines may be chance, as with one sentence a line. Wrapped lines also break in mid-sentence.
        running_on = sum(_runs_on(line, below) for line, below in full)
        needed = 0.25 if is_punctuated else 0.7
        is_wrapped = width in _WRAP_WIDTHS and running_on >= max(needed * len(breaks), 0.4 * len(full))
        return cls(width if is_wrapped else None, is_punctuated)

    def joins(self, line: PlainLine, below: PlainLine) -> bool:
        if _opens_paragraph(line, below):
            return False
        if self.width and _is_full(line, below, self.width):
            return True
        if DANGLING.search(line.text[-6:]):
            return True
        return self.is_punctuated and not is_finished(line.text) and below.text[0].islower()


def are_line_numbers(numbered: list[tuple[int, str]]) -> bool:
    """Given each number with the text beside it. Unlike a list's or a table's, they fall in mid-sentence."""
    steps = [after[0] - line[0] for line, after in pairwise(numbered) if after[0] != 1]
    are_fifths = all(number % 5 == 0 for number, _ in numbered)
    is_even = (
        len(steps) > (not are_fifths)
        and steps[0] in (1, 2, 5, 10)
        and steps.count(steps[0]) >= 0.8 * len(steps)
    )
    texts = [text for _, text in numbered if text]
    openings = {
        text.partition(" ")[0] for text in texts if text[0].islower() and " " in text
    }  # not "2 bedrooms"
    is_speech = sum(text.startswith(("Q ", "Q.", "A ", "A.")) for text in texts) > len(texts) / 4
    return is_even and (len(openings) > (0 if are_fifths else min(len(texts) / 4, 5)) or is_speech)


def _opens_paragraph(line: PlainLine, below: PlainLine) -> bool:
    return below.indent > line.indent + 1 and is_finished(line.text) and not below.text[0].islower()


def _is_full(line: PlainLine, below: PlainLine, width: int) -> bool:
    next_word = _FIRST_WORD.match(below.text[:30])
    return line.width + 1 + (next_word.end() if next_word else 0) >= _FULL * width


def _runs_on(line: PlainLine, below: PlainLine) -> bool:
    starts_afresh = below.text[0].isupper() and not below.text.isupper() and not _STOP.search(below.text)
    return not is_finished(line.text) and not starts_afresh and below.text[0] not in "-*•"
