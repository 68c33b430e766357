"""A rewrite against its source, word by word. Case, and punctuation around a word, are not changes."""

import re
from difflib import SequenceMatcher
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from summaries.core.words import word_spans

# A dash or an ellipsis parts two words as a space does. A hyphen, a range and a minus sign do not.
_BREAK = re.compile(r"[—―…]|-{2,}|\.{3,}|(?<=[^\s\d])–(?!\d)|(?<!\S)[–-](?!\S)|–(?!\S)")


class DiffRun(NamedTuple):
    kind: Literal["same", "new", "dropped"]
    text: str
    gap: str = ""  # the white space after it, which is not underlined or struck through


class _Words(NamedTuple):
    pieces: list[str]  # each word with what follows it, so that together they are the text
    keys: list[str]

    def run(self, kind: Literal["same", "new", "dropped"], start: int, end: int) -> DiffRun:
        text = "".join(self.pieces[start:end])
        return DiffRun(kind, text.rstrip(), text[len(text.rstrip()) :])


def difference(source: str, rewrite: str) -> list[DiffRun]:
    old, new = _words(source), _words(rewrite)
    runs = []
    for change, old_start, old_end, start, end in SequenceMatcher(None, old.keys, new.keys).get_opcodes():
        if change in ("delete", "replace"):
            runs.append(old.run("dropped", old_start, old_end))
        if change != "delete":
            runs.append(new.run("same" if change == "equal" else "new", start, end))
    return runs


def shared_words(source: str, rewrite: str) -> int:
    """How many stand in both, in the same order."""
    blocks = SequenceMatcher(None, _words(source).keys, _words(rewrite).keys).get_matching_blocks()
    return sum(block.size for block in blocks)


def copied_and_new(source: str, rewrite: str) -> list[DiffRun]:
    """The rewrite as runs of copied and of new words. A phrase that has only moved counts as copied."""
    old, new = _words(source), _words(rewrite)
    blocks = SequenceMatcher(None, old.keys, new.keys).get_matching_blocks()
    copied = {index for _, start, size in blocks for index in range(start, start + size)}
    pairs = set(pairwise(old.keys))
    for index, pair in enumerate(pairwise(new.keys)):
        if pair in pairs:
            copied |= {index, index + 1}
    runs = []
    for is_copied, group in groupby(range(len(new.keys)), key=copied.__contains__):
        indexes = list(group)
        runs.append(new.run("same" if is_copied else "new", indexes[0], indexes[-1] + 1))
    return runs


def _words(text: str) -> _Words:
    found = list(word_spans(_BREAK.sub(lambda mark: " " * len(mark[0]), text)))
    bounds = [0, *(start for start, _ in found[1:]), len(text)]
    return _Words(
        [text[start:end] for start, end in pairwise(bounds)],
        [_key(text[start:end]) for start, end in found] or [text],
    )


def _key(word: str) -> str:
    # Signs, units and a leading point stay: -5, 5% and .5 are not 5.
    return word.casefold().replace("’", "'").lstrip("\"'“‘([").rstrip("\"'”)].,;:!?") or word
