"""One version as the words that count, grouped into clauses."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import regex

from summaries.core.changes.furniture import column_labels, furniture_of, headers_of
from summaries.core.changes.numbering import ClausePath, Numbering
from summaries.core.document import BlockKind, Document
from summaries.core.words import RUN_TOGETHER, UNSPACED, ends_sentence

# One character for one, so that offsets hold. The wide comma and colon stay, since they never join digits.
_FOLDED = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F) if chr(code) not in "，：；"}
_FOLDED |= str.maketrans("’‘ʼ`´−‐￥", "'''''--¥")
_SINGLE = f"{UNSPACED}{RUN_TOGETHER}"
_LETTER = rf"[[\p{{L}}\p{{M}}]--[{_SINGLE}]]"
_IN_BRACKETS = r"\((?:\d[\d.,]*|[ivx]{2,5}|[a-zA-Z])\)"  # an item's number, or a negative sum
_WORD = regex.compile(
    rf"{_LETTER}+(?:'{_LETTER}+)*|[{_SINGLE}]\p{{M}}*"
    rf"|(?:(?<![\w.])\.)?\p{{N}}+(?:[.,:']\p{{N}}+)*(?:{_IN_BRACKETS})*|{_IN_BRACKETS}"
    rf"|(?<![[\w)%]--[{_SINGLE}]])[-–](?=\p{{Sc}}?\.?\d)|[[\p{{Sc}}\p{{Sm}}%‰&§/°☐☑☒✓✔✗✘]--[|~∙⋅]]",
    regex.VERSION1,
)
_DIGITS_MEET = regex.compile(r"(?<!\d) | (?![\d.])")
_LONGEST_CLAUSE = 1_500  # characters
_IN_LINES = (BlockKind.TABLE, BlockKind.CODE, BlockKind.CONTENTS)


class ComparedClause(NamedTuple):
    """A sentence, a heading, a row or a line of a table."""

    start: int
    end: int
    words: range
    block: int


class ComparedText:
    def __init__(self, document: Document) -> None:
        self.document, self.folded = document, document.text.translate(_FOLDED)
        self.numbering = Numbering(self.folded)
        self.keys: list[str] = []
        self.starts: list[int] = []
        self.ends: list[int] = []
        # By the word that they stand before. The other version's reader may not have told them from words.
        self.skipped: dict[int, list[str]] = defaultdict(list)
        labels = list(column_labels(document))
        self._read_words([*furniture_of(document), *labels, *(one[:2] for one in self.numbering.numbers)])
        self.clauses = list(self._clauses())
        self.column_names = {name for names in headers_of(document) for name in names}
        self.columns = {bisect_left(self.starts, end): document.text[start:end] for start, end in labels}
        self.references: dict[int, ClausePath] = {
            word: path for start, end, path in self.numbering.references for word in self._words(start, end)
        }

    def words_of(self, clauses: Sequence[int]) -> list[int]:
        return [word for index in clauses for word in self.clauses[index].words]

    def span_of(self, clauses: Sequence[int]) -> range:
        """The words from the first clause to the last, with any that stand between."""
        return range(self.clauses[clauses[0]].words.start, self.clauses[clauses[-1]].words.stop)

    def keys_of(self, clauses: Sequence[int]) -> list[str]:
        spans = (self.clauses[index].words for index in clauses)
        return [key for words in spans for key in self.keys[words.start : words.stop]]

    def quote_of(self, clause: int) -> str:
        return self.folded[self.clauses[clause].start : self.clauses[clause].end]

    def written(self, word: int) -> str:
        return self.folded[self.starts[word] : self.ends[word]]

    def gap_before(self, word: int) -> str:
        return self.folded[self.ends[word - 1] : self.starts[word]]

    def clause_at(self, word: int) -> ComparedClause:
        return self.clauses[bisect_right(self.clauses, word, key=lambda clause: clause.words.start) - 1]

    def kind_of(self, clause: int) -> BlockKind:
        return self.document.blocks[self.clauses[clause].block].kind

    def _words(self, start: int, end: int) -> range:
        return range(bisect_left(self.starts, start), bisect_left(self.starts, end))

    def _read_words(self, left_out: list[tuple[int, int]]) -> None:
        is_left_out = bytearray(len(self.folded))
        for start, end in left_out:
            is_left_out[start:end] = b"\1" * (end - start)
        for found in _WORD.finditer(self.folded):
            start, end = found.span()
            key = found[0].casefold().replace("–", "-")
            if is_left_out[start]:
                self.skipped[len(self.keys)].append(key)
            else:
                self.keys.append(key)
                self.starts.append(start)
                self.ends.append(end)

    def _clauses(self) -> Iterator[ComparedClause]:
        """They cover every word, which the document's sentences do not."""
        text = self.document.text
        cuts: dict[int, list[int]] = defaultdict(list)  # by block
        numbers = {number.end: number.start for number in self.numbering.numbers}
        for start, _, index in self.document.sentences:
            start = numbers.get(start - 1, start)  # a number goes with what it numbers
            # A long sentence was cut up for the engine, but is quoted whole.
            is_long = start - max([self.document.blocks[index].start, *cuts[index][-1:]]) > _LONGEST_CLAUSE
            if (
                is_long
                or ends_sentence(text[max(0, start - 32) : start])
                or text.endswith(("; ", "；"), 0, start)
            ):
                cuts[index].append(start)
        for index, block in enumerate(self.document.blocks):
            if block.kind in _IN_LINES:
                cuts[index] = [at + 1 for at in range(block.start, block.end) if text[at] == "\n"]
            opening = block.start
            for end in sorted({*cuts[index], block.end}):
                if words := self._words(opening, end):
                    piece = text[opening:end]
                    start = end - len(piece.lstrip())
                    yield ComparedClause(start, opening + len(piece.rstrip()), words, index)
                    opening = end


def run_together(keys: Sequence[str]) -> str:
    """The same wherever a line's end has cut a word. Two figures stay apart."""
    return _DIGITS_MEET.sub("", " ".join(keys))
