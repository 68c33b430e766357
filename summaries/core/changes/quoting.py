"""A version's clauses and words as a reader sees them: quoted, and under their headings."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from summaries.core.changes.aspects import AspectFinder, AspectSpan
from summaries.core.changes.text import ComparedText
from summaries.core.document import BlockKind
from summaries.core.summary import Source

_LONGEST_RUN_IN = 6  # words, of a heading such as "4. Governing law." that opens a paragraph
_LONGEST_HEADING = 14


class QuotedVersion:
    def __init__(self, text: ComparedText, position: int) -> None:
        self.text, self.position, self.aspects = text, position, AspectFinder(text)
        self._headings = list(self._find_headings())

    def source(self, clauses: Sequence[int]) -> Source:
        first, last = self.text.clauses[clauses[0]], self.text.clauses[clauses[-1]]
        return Source.of(self.text.document, self.position, first.start, last.end)

    def heading(self, clauses: Sequence[int]) -> str:
        at = bisect_right(self._headings, clauses[-1], key=lambda one: one[0])
        if at and (heading := self._headings[at - 1][1]):
            return heading
        path = self.text.numbering.path_at(self.text.starts[self.text.span_of(clauses).start])
        if not path or not path[0].isdecimal():
            return ""
        return "Clause " + "".join(f".{one}" if one.isdecimal() else f"({one})" for one in path)[1:]

    def span(self, words: range) -> tuple[int, int]:
        return self.text.starts[words[0]], self.text.ends[words[-1]]

    def quote(self, words: range) -> str:
        return " ".join(self.text.document.text[slice(*self.span(words))].split()) if words else ""

    def is_tied(self, word: int, stretches: Sequence[AspectSpan]) -> bool:
        """Whether it forms one expression with the word before, as in "30 days" or a Chinese phrase."""
        end, start = self.text.ends[word - 1], self.text.starts[word]
        is_joined = self.text.gap_before(word) in ("", "-")
        return is_joined or any(one.start < end and start < one.end for one in stretches)

    def _find_headings(self) -> Iterator[tuple[int, str]]:
        """Each with its clause. An empty one ends the heading before it."""
        text = self.text
        numbers = {number.start: number.path for number in text.numbering.numbers}
        depth = 0  # of the heading in force
        for index, clause in enumerate(text.clauses):
            path, size = numbers.get(clause.start), len(clause.words)
            has_body = any(one.block == clause.block for one in text.clauses[index + 1 : index + 2])
            is_title = has_body or text.folded[clause.end - 1].isalpha()
            is_run_in = path and path[-1].isdecimal() and size <= _LONGEST_RUN_IN and is_title
            if is_run_in or (text.kind_of(index) == BlockKind.HEADING and size <= _LONGEST_HEADING):
                depth = len(path or ())
                yield index, self.quote(clause.words)
            elif path and (len(path) <= depth or (not depth and index and len(path) == 1 and path != ("1",))):
                yield index, ""
