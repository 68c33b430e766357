"""The sentences of each block that a summary may draw on."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from summaries.core.document import BlockKind
from summaries.core.words import RUN_TOGETHER, UNSPACED, count_words, ends_sentence
from workers.engine.text.boxes import box_pattern, stretches
from workers.engine.text.draft import UNREAD, DraftBlock
from workers.engine.text.headings import LIST_NUMBER
from workers.engine.text.lists import is_needed_below
from workers.engine.text.sentences import split_sentences

Span = tuple[int, int]

_LONGEST_WORD = 500  # characters, which leaves room for an address
_UNBROKEN = re.compile(
    rf"(?<![^\s{UNSPACED}{RUN_TOGETHER}])[^\s{UNSPACED}{RUN_TOGETHER}]{{{_LONGEST_WORD + 1},}}"
)
_LONGEST_ROW = 80  # words
_UNTICKED = "Options that are not ticked are not summarized: {:,}."
_INCOMPLETE = f"Sentences with something that could not be read, marked {UNREAD}, are not summarized: {{:,}}."
_NOT_WORDS = f"Runs of over {_LONGEST_WORD} characters without a space are not summarized: {{:,}}."


class Candidates:
    def __init__(self, blocks: Sequence[DraftBlock], language: str) -> None:
        self._language, self._left_out = language, Counter[str]()
        self._box = box_pattern([block.text for block in blocks])
        self.by_block = list(self._find(blocks))

    @property
    def notes(self) -> list[str]:
        return [note.format(count) for note, count in self._left_out.items()]

    def _find(self, blocks: Sequence[DraftBlock]) -> Iterator[list[Span]]:
        unticked_level = 0  # of the last list item, if it is not ticked: what it holds is not either
        for index, block in enumerate(blocks):
            is_item = block.kind is BlockKind.LIST_ITEM
            if is_item and 0 < unticked_level < block.level:
                yield []
                continue
            unticked, spans = self._left_out[_UNTICKED], []
            if block.kind is BlockKind.ROW and count_words(block.text) <= _LONGEST_ROW:
                spans = [(0, len(block.text))] if not _UNBROKEN.search(block.text) else self._sentences(block)
            elif block.kind.is_prose or block.kind is BlockKind.ROW or is_needed_below(blocks, index):
                spans = self._sentences(block)
            unticked_level = (
                block.level if is_item and not spans and self._left_out[_UNTICKED] > unticked else 0
            )
            whole = [(start, end) for start, end in spans if UNREAD not in block.text[start:end]]
            self._left_out.update([_INCOMPLETE] * (len(spans) - len(whole)))
            yield whole

    def _sentences(self, block: DraftBlock) -> list[Span]:
        text, spans = block.text, []
        number = LIST_NUMBER.match(text) if block.kind is BlockKind.LIST_ITEM else None
        skipped = number.end() if number else 0
        parts = list(stretches(text[skipped:], self._box))
        for part in parts:
            found = list(self._split(text, skipped + part.start, skipped + part.end))
            if part.is_ticked is False:
                self._left_out[_UNTICKED] += 1
                # After "Agreed: ☒ yes ☐ no." the paragraph may go on.
                found = found[1:] if part is parts[-1] and parts[0].end else []
            elif part.is_ticked and found:
                found[0] = self._without_box(text, *found[0])
            spans += found
        return spans

    def _split(self, text: str, start: int, end: int) -> Iterator[Span]:
        runs = [run.span() for run in _UNBROKEN.finditer(text, start, end)]
        self._left_out.update([_NOT_WORDS] * len(runs))
        for stop, resume in [*runs, (end, end)]:
            for first, last in split_sentences(text[start:stop], self._language):
                yield start + first, start + last
            start = resume

    def _without_box(self, text: str, start: int, end: int) -> Span:
        """A whole statement reads better without its box. "☒ No" needs it."""
        box = self._box.match(text[start:end])
        statement = text[start + box.end() : end].lstrip() if box else ""
        is_whole = statement[:1].isupper() and ends_sentence(statement) and count_words(statement) > 2
        return (end - len(statement), end) if is_whole else (start, end)
