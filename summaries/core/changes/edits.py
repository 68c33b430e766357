"""The words that differ within a pair of clauses, without those that only layout or renumbering changed."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from summaries.core.changes.pairing import ClausePair
from summaries.core.changes.renumbering import Renumbering
from summaries.core.changes.sequences import SharedRun, shared_runs
from summaries.core.changes.text import ComparedText, run_together

_UNIT_LETTERS = 3
_MARKS = {mark: mark for mark in ",;:.()?!"} | dict(zip("，、；：。…", ",,;:..", strict=True))


class WordEdit(NamedTuple):
    """Words of each version, by their indexes. An empty range is the place of what the other side has."""

    old: range
    new: range
    cause: Literal["words", "reference", "column", "punctuation", "capitals"] = "words"


def runs_of(old: ComparedText, new: ComparedText, pair: ClausePair) -> list[SharedRun]:
    """The words that the pair shares, by their indexes in the whole texts."""
    lefts, rights = old.words_of(pair.old), new.words_of(pair.new)
    runs = []
    for left, right, size in shared_runs(old.keys_of(pair.old), new.keys_of(pair.new)):
        places = zip(lefts[left : left + size], rights[right : right + size], strict=True)
        # Something that belongs elsewhere, such as a footnote, may stand inside the pair.
        for _, group in groupby(enumerate(places), lambda one: (one[1][0] - one[0], one[1][1] - one[0])):
            own = list(group)
            runs.append(SharedRun(*own[0][1], len(own)))
    return runs


class Editor:
    def __init__(self, old: ComparedText, new: ComparedText, renumbering: Renumbering) -> None:
        self.old, self.new, self.renumbering = old, new, renumbering
        self._columns = old.column_names & new.column_names  # a renamed one is a change in the header alone

    def edits(self, pair: ClausePair, runs: Sequence[SharedRun]) -> list[WordEdit]:
        found = [*self._between(pair, runs), *(edit for run in runs for edit in self._within(run))]
        return sorted(found, key=lambda edit: (edit.old.start, edit.new.start))

    def _between(self, pair: ClausePair, runs: Sequence[SharedRun]) -> Iterator[WordEdit]:
        old, new = self.old, self.new
        if run_together(old.keys_of(pair.old)) == run_together(new.keys_of(pair.new)):
            return
        lefts, rights = old.words_of(pair.old), new.words_of(pair.new)
        own_left, own_right = set(lefts), set(rights)
        edges = [SharedRun(lefts[0], rights[0], 0), *runs, SharedRun(lefts[-1] + 1, rights[-1] + 1, 0)]
        for before, after in pairwise(edges):
            edit = WordEdit(
                _own(range(before.old + before.size, after.old), own_left),
                _own(range(before.new + before.size, after.new), own_right),
            )
            if self._is_layout(edit):
                continue
            sources = [old.references.get(word) for word in edit.old]
            targets = [new.references.get(word) for word in edit.new]
            if not (sources and targets and all(sources) and all(targets)):
                yield edit
            elif not self._follows(edit):
                yield edit._replace(cause="reference")

    def _follows(self, edit: WordEdit) -> bool:
        sources = dict.fromkeys(self.old.references[word] for word in edit.old)
        targets = dict.fromkeys(self.new.references[word] for word in edit.new)
        return len(sources) == len(targets) and all(map(self.renumbering.leads, sources, targets))

    def _is_layout(self, edit: WordEdit) -> bool:
        before, after = [self.old.keys[word] for word in edit.old], [self.new.keys[word] for word in edit.new]
        return run_together(before) == run_together(after) or (
            _stands_in(before, self.new, edit.new) and _stands_in(after, self.old, edit.old)
        )

    def _within(self, run: SharedRun) -> Iterator[WordEdit]:
        """What can differ though the words are the same."""
        old, new = self.old, self.new
        is_alike = _slice(old, run.old, run.size) == _slice(new, run.new, run.size)
        for step in range(run.size):
            left, right = run.old + step, run.new + step
            cause = self._meaning(left, right) if left in old.references or left in old.columns else None
            if cause:
                yield WordEdit(range(left, left + 1), range(right, right + 1), cause)
            elif not is_alike and self._differ_in_capitals(left, right):
                yield WordEdit(range(left, left + 1), range(right, right + 1), "capitals")
            elif not is_alike and step and self._differ_in_marks(left, right):
                yield WordEdit(range(left - 1, left + 1), range(right - 1, right + 1), "punctuation")

    def _meaning(self, left: int, right: int) -> Literal["reference", "column"] | None:
        path = self.old.references.get(left)
        if path and path == self.new.references.get(right) and self.renumbering.is_another(path):
            return "reference"
        columns = {self.old.columns.get(left), self.new.columns.get(right)}
        return "column" if len(columns) == 2 and columns <= self._columns else None

    def _differ_in_capitals(self, left: int, right: int) -> bool:
        """ "Services" is a defined term, and "services" is not. A word all in capitals is a style."""
        before, after = self.old.written(left), self.new.written(right)
        if before == after:
            return False
        is_unit = len(before) <= _UNIT_LETTERS and left and self.old.written(left - 1)[-1:].isdigit()
        if is_unit and not (before.islower() or after.islower()):  # as "mW" and "MW", but not "of" and "OF"
            return True
        if before.isupper() or after.isupper():
            return False
        return _marks_before(self.old, left) in ("", ",") and _marks_before(self.new, right) in ("", ",")

    def _differ_in_marks(self, left: int, right: int) -> bool:
        old, new = self.old, self.new
        if old.gap_before(left) == new.gap_before(right):
            return False
        marks = _marks_before(old, left), _marks_before(new, right)
        return None not in marks and marks[0] != marks[1]


def _own(words: range, own: set[int]) -> range:
    inside = [word for word in words if word in own]
    return range(inside[0], inside[-1] + 1) if inside else range(words.start, words.start)


def _slice(text: ComparedText, word: int, size: int) -> str:
    return text.folded[text.starts[word] : text.ends[word + size - 1]]


def _stands_in(keys: Sequence[str], text: ComparedText, words: range) -> bool:
    """Whether the keys are there, in order, once what was skipped is counted."""
    there = (
        key
        for word in range(words.start, words.stop + 1)
        for key in [*text.skipped.get(word, ()), *text.keys[word : min(word + 1, words.stop)]]
    )
    return all(key in there for key in keys)


def _marks_before(text: ComparedText, word: int) -> str | None:
    """None outside running text, where the marks may be a reader's own."""
    if not word or word in text.skipped:
        return None
    gap = text.gap_before(word)
    if "\n" in gap or not text.document.blocks[text.clause_at(word).block].kind.is_prose:
        return None
    return "".join(mark for mark, _ in groupby(_MARKS[one] for one in gap if one in _MARKS))
