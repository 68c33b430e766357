"""The summary of the changes. It is put together from their own words, so it needs no check."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

from summaries.core.changes.aspects import rank
from summaries.core.changes.report import Change, ChangeAspect, ChangeKind, ChangeLine, Replacement
from summaries.core.words import word_spans

_MOST_LINES = 8
_KEPT_FOR_CLAUSES = 3  # or many new figures would crowd out a deleted right
_MOST_REPLACEMENTS = 3
_MOST_WORDS = 30


def overview_of_changes(changes: Sequence[Change]) -> str:
    if not changes:
        return "No changes."
    counts = Counter(change.kind for change in changes)
    kinds = ", ".join(f"{counts[kind]:,} {kind}" for kind in ChangeKind if counts[kind])
    return f"{len(changes):,} change{'s' * (len(changes) > 1)}: {kinds}."


def further_line(count: int) -> str:
    return {0: "", 1: "1 further change follows."}.get(count, f"{count:,} further changes follow.")


def summary_of_changes(changes: Sequence[Change]) -> tuple[ChangeLine, ...]:
    """They come ranked."""
    whole = [index for index, change in enumerate(changes) if len(change.sources) == 1]
    whole.sort(key=lambda index: (rank(changes[index]), changes[index].kind != ChangeKind.REMOVED))
    chosen = list(dict.fromkeys([*whole[:_KEPT_FOR_CLAUSES], *range(len(changes))]))[:_MOST_LINES]
    return tuple(
        ChangeLine(line_for(changes[index]), index, changes[index].sources) for index in sorted(chosen)
    )


def line_for(change: Change) -> str:
    if change.kind == ChangeKind.CHANGED:
        told = [_told(one, change) for one in change.replacements[:_MOST_REPLACEMENTS]]
        if more := len(change.replacements) - len(told):
            told.append(f"{more} more in this clause")
        text = "; ".join(told + ["the clause also moved"] * change.is_moved) + "."
    else:
        text = f"{change.kind} {_quoted(change.sources[-1].quote)}"
    return f"{change.heading}: {text}" if change.heading else text[0].upper() + text[1:]


def _told(replacement: Replacement, change: Change) -> str:
    if replacement.old != replacement.new:
        return f"{_quoted(replacement.old)} became {_quoted(replacement.new)}"
    if ChangeAspect.COLUMN in change.aspects:
        return f"{_quoted(replacement.new)} is now in another column"
    return f"{_quoted(replacement.new)} now points to another clause"


def _quoted(text: str) -> str:
    spans = list(islice(word_spans(text), _MOST_WORDS + 1))
    shown = text if len(spans) <= _MOST_WORDS else f"{text[: spans[-2][1]]} […]"
    return f"‘{' '.join(shown.split())}’"
