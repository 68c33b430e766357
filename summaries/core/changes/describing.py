"""Turns clauses and their edits into changes that quote both versions."""

from collections.abc import Sequence
from itertools import groupby

from summaries.core.changes.aspects import is_reversed
from summaries.core.changes.edits import WordEdit
from summaries.core.changes.pairing import ClausePair
from summaries.core.changes.quoting import QuotedVersion
from summaries.core.changes.replacements import replacements_for
from summaries.core.changes.report import Change, ChangeAspect, ChangeKind
from summaries.core.summary import Source


def whole_change(kind: ChangeKind, version: QuotedVersion, clauses: Sequence[int]) -> Change:
    """An addition or a removal."""
    source = version.source(clauses)
    found = version.aspects.of_whole(source, version.text.span_of(clauses))
    old, new = (source, None) if kind == ChangeKind.REMOVED else (None, source)
    return Change(kind, old, new, heading=version.heading(clauses), aspects=_in_order(found))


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
    return Change(
        ChangeKind.CHANGED,
        before,
        after,
        heading=heading,
        aspects=_in_order(found),
        replacements=replacements_for(old, new, pair, edits, stretches),
        old_marks=_marks(old, before, [edit.old for edit in edits]),
        new_marks=_marks(new, after, [edit.new for edit in edits]),
        is_moved=is_moved,
    )


def _in_order(aspects: set[ChangeAspect]) -> tuple[ChangeAspect, ...]:
    return tuple(aspect for aspect in ChangeAspect if aspect in aspects)


def _marks(version: QuotedVersion, source: Source, edited: list[range]) -> tuple[tuple[int, int], ...]:
    words = sorted({word for span in edited for word in span})
    runs = ([word for _, word in run] for _, run in groupby(enumerate(words), lambda one: one[1] - one[0]))
    spans = (version.span(range(run[0], run[-1] + 1)) for run in runs)
    return tuple((start - source.start, end - source.start) for start, end in spans)
