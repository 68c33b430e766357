"""Turns clauses and their edits into changes that quote both versions."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby

from summaries.core.changes.aspects import AspectFinder, Stretch, is_reversed
from summaries.core.changes.edits import WordEdit
from summaries.core.changes.pairing import ClausePair
from summaries.core.changes.report import Change, ChangeAspect, ChangeKind, Replacement
from summaries.core.changes.text import ComparedText
from summaries.core.document import BlockKind
from summaries.core.summary import Source
from summaries.core.words import WIDE

_LONGEST_RUN_IN = 6  # words, of a heading such as "4. Governing law." that opens a paragraph
_LONGEST_HEADING = 14
_MOST_CONTEXT = 6  # words on each side of an edit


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
        path = self.text.numbering.path_at(self.text.starts[self.text.clauses[clauses[0]].words.start])
        if not path or not path[0].isdecimal():
            return ""
        return "Clause " + "".join(f".{one}" if one.isdecimal() else f"({one})" for one in path)[1:]

    def span(self, words: range) -> tuple[int, int]:
        return self.text.starts[words[0]], self.text.ends[words[-1]]

    def quote(self, words: range) -> str:
        return " ".join(self.text.document.text[slice(*self.span(words))].split()) if words else ""

    def is_tied(self, word: int, stretches: Sequence[Stretch]) -> bool:
        """Whether it forms one expression with the word before, as in "30 days" or "non-exclusive"."""
        end, start = self.text.ends[word - 1], self.text.starts[word]
        is_joined = self.text.folded[end:start] in ("", "-") and not WIDE.match(self.text.folded, start)
        return is_joined or any(one[0] < end and start < one[1] for one in stretches)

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


def whole_change(kind: ChangeKind, version: QuotedVersion, clauses: Sequence[int]) -> Change:
    """An addition or a removal."""
    source, text = version.source(clauses), version.text
    words = range(text.clauses[clauses[0]].words.start, text.clauses[clauses[-1]].words.stop)
    found = set(version.aspects.of_words(words)) & {ChangeAspect.OBLIGATION, ChangeAspect.FIGURE}
    sides = (source, None) if kind == ChangeKind.REMOVED else (None, source)
    return Change(kind, *sides, heading=version.heading(clauses), aspects=_in_order(found))


def paired_change(
    old: QuotedVersion, new: QuotedVersion, pair: ClausePair, edits: Sequence[WordEdit], is_moved: bool
) -> Change:
    before, after, heading = old.source(pair.old), new.source(pair.new), new.heading(pair.new)
    if not edits:
        return Change(ChangeKind.MOVED, before, after, heading=heading, is_moved=True)
    stretches = old.aspects.stretches(before), new.aspects.stretches(after)
    found: set[ChangeAspect] = set()
    for edit in edits:
        if edit.cause != "words":
            found.add(ChangeAspect(edit.cause))
            continue
        found.update(
            old.aspects.of_words(edit.old, stretches[0]), new.aspects.of_words(edit.new, stretches[1])
        )
        if is_reversed(old.quote(edit.old).casefold(), new.quote(edit.new).casefold()):
            found.add(ChangeAspect.NEGATION)
    if any(edit.cause == "words" for edit in edits):
        found = {aspect for aspect in found if not aspect.is_slight}
    widened = _joined([_widened(old, new, pair, edit, stretches) for edit in edits])
    return Change(
        ChangeKind.CHANGED,
        before,
        after,
        heading=heading,
        aspects=_in_order(found),
        replacements=tuple(
            dict.fromkeys(Replacement(old.quote(one.old), new.quote(one.new)) for one in widened)
        ),
        old_marks=_marks(old, before, [edit.old for edit in edits]),
        new_marks=_marks(new, after, [edit.new for edit in edits]),
        is_moved=is_moved,
    )


def _in_order(aspects: set[ChangeAspect]) -> tuple[ChangeAspect, ...]:
    return tuple(aspect for aspect in ChangeAspect if aspect in aspects)


def _widened(
    old: QuotedVersion,
    new: QuotedVersion,
    pair: ClausePair,
    edit: WordEdit,
    stretches: Sequence[list[Stretch]],
) -> WordEdit:
    """With the rest of its figure or date. Words that were only put in or left out need their neighbours."""
    lefts, rights = (
        range(side.text.clauses[own[0]].words.start, side.text.clauses[own[-1]].words.stop)
        for side, own in ((old, pair.old), (new, pair.new))
    )
    left, right = edit.old, edit.new
    is_bare = not (left and right) or len(old.quote(left)) == 1
    for step in range(_MOST_CONTEXT):
        if left.start == lefts.start or right.start == rights.start:
            break
        is_tied = old.is_tied(left.start, stretches[0]) if left else False
        is_tied |= new.is_tied(right.start, stretches[1]) if right else False
        if not (is_tied or (step == 0 and (is_bare or edit.cause == "reference"))):
            break
        left, right = range(left.start - 1, left.stop), range(right.start - 1, right.stop)
    for step in range(_MOST_CONTEXT):
        if left.stop == lefts.stop or right.stop == rights.stop:
            break
        is_tied = old.is_tied(left.stop, stretches[0]) or new.is_tied(right.stop, stretches[1])
        if not (is_tied or (step == 0 and is_bare and edit.cause != "reference")):
            break
        left, right = range(left.start, left.stop + 1), range(right.start, right.stop + 1)
    return WordEdit(left, right)


def _joined(edits: list[WordEdit]) -> list[WordEdit]:
    """Edits with at most a word between them read as one."""
    joined: list[WordEdit] = []
    for edit in edits:
        if joined and edit.old.start - joined[-1].old.stop <= 1:
            last = joined.pop()
            edit = WordEdit(_covering(last.old, edit.old), _covering(last.new, edit.new))
        joined.append(edit)
    return joined


def _covering(one: range, other: range) -> range:
    return range(min(one.start, other.start), max(one.stop, other.stop))


def _marks(version: QuotedVersion, source: Source, edited: list[range]) -> tuple[tuple[int, int], ...]:
    words = sorted({word for span in edited for word in span})
    runs = ([word for _, word in run] for _, run in groupby(enumerate(words), lambda one: one[1] - one[0]))
    spans = (version.span(range(run[0], run[-1] + 1)) for run in runs)
    return tuple((start - source.start, end - source.start) for start, end in spans)
