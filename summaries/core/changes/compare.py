"""Every change between two documents, ranked and summarized."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from summaries.core import limits
from summaries.core.changes.aspects import rank
from summaries.core.changes.describing import paired_change, whole_change
from summaries.core.changes.edits import Editor, WordEdit, runs_of
from summaries.core.changes.lines import overview_of_changes, summary_of_changes
from summaries.core.changes.pairing import ClausePair, moved_among, pair_clauses
from summaries.core.changes.quoting import QuotedVersion
from summaries.core.changes.renumbering import Renumbering
from summaries.core.changes.report import Change, ChangeKind, ChangeReport
from summaries.core.changes.text import ComparedText
from summaries.core.document import BlockKind, Document
from summaries.core.errors import InputError
from summaries.core.words import count_words

_MOST_WORDS_AT_ONCE = 300  # of neighbouring clauses that are shown as one change
_Placed = tuple[tuple[int, int], Change]  # with its place in the new version


def check_size(words: int, characters: int = 0) -> None:
    most = limits.MAX_COMPARED_WORDS
    if words > most or characters > limits.MAX_COMPARED_CHARACTERS:
        raise InputError(
            f"A version may have at most {most:,} words and {limits.MAX_COMPARED_CHARACTERS:,} characters. "
            "Compare it in parts."
        )


def compare(old: Document, new: Document) -> ChangeReport:
    for document in (old, new):
        check_size(count_words(document.text[: limits.MAX_COMPARED_CHARACTERS]), len(document.text))
    placed = [] if old.text == new.text else _changes(ComparedText(old), ComparedText(new))
    in_order = (change for _, change in sorted(placed, key=lambda one: one[0]))
    changes = sorted((replace(change, position=at) for at, change in enumerate(in_order)), key=rank)
    summary = summary_of_changes(changes)
    notes = [f"{name} version: {note}" for name, one in (("Old", old), ("New", new)) for note in one.notes]
    further = len(changes) - len(summary)
    return ChangeReport(tuple(changes), overview_of_changes(changes), summary, further, tuple(notes))


def _changes(old: ComparedText, new: ComparedText) -> Iterator[_Placed]:
    pairs = pair_clauses(old, new)
    moved = moved_among(pairs, old, new)
    runs = [runs_of(old, new, pair) for pair in pairs]
    editor = Editor(old, new, Renumbering(old, new, [run for own in runs for run in own]))
    edits = list(map(editor.edits, pairs, runs))
    before, after = QuotedVersion(old, 0), QuotedVersion(new, 1)

    for pair, own, is_moved in _differing(pairs, edits, moved, old):
        yield (pair.new[0], 0), paired_change(before, after, pair, own, is_moved)
    for clauses in _unpaired(new, {index for pair in pairs for index in pair.new}):
        yield (clauses[0], 0), whole_change(ChangeKind.ADDED, after, clauses)
    # What was removed is placed after the last clause before it that stayed.
    stayed = {pair.old[-1]: pair.new[-1] for index, pair in enumerate(pairs) if index not in moved}
    places, place = [], -1
    for index in range(len(old.clauses)):
        place = stayed.get(index, place)
        places.append(place)
    for clauses in _unpaired(old, {index for pair in pairs for index in pair.old}):
        yield (places[clauses[0]], 1), whole_change(ChangeKind.REMOVED, before, clauses)


def _differing(
    pairs: Sequence[ClausePair], edits: Sequence[list[WordEdit]], moved: set[int], old: ComparedText
) -> list[tuple[ClausePair, list[WordEdit], bool]]:
    """The pairs that were edited or moved. Neighbours that moved together are one."""
    found: list[tuple[ClausePair, list[WordEdit], bool]] = []
    for index, (pair, own) in enumerate(zip(pairs, edits, strict=True)):
        if own:
            found.append((pair, own, index in moved))
        elif index in moved:
            if found and not found[-1][1] and _continues(found[-1][0], pair, old):
                last = found.pop()[0]
                pair = ClausePair(last.old + pair.old, last.new + pair.new)
            found.append((pair, [], True))
    return found


def _continues(last: ClausePair, pair: ClausePair, old: ComparedText) -> bool:
    is_next = pair.old[0] == last.old[-1] + 1 and pair.new[0] == last.new[-1] + 1
    return is_next and _has_room(old, last.old)


def _unpaired(text: ComparedText, paired: set[int]) -> list[list[int]]:
    """The sentences of one paragraph go together, and with their heading."""
    numbered = {number.start for number in text.numbering.numbers}
    groups: list[list[int]] = []
    for index, clause in enumerate(text.clauses):
        if index in paired:
            continue
        follows = groups and groups[-1][-1] == index - 1 and _has_room(text, groups[-1])
        is_within = text.clauses[index - 1].block == clause.block and clause.start not in numbered
        is_prose = text.kind_of(index).is_prose
        if follows and is_prose and (is_within or text.kind_of(index - 1) == BlockKind.HEADING):
            groups[-1].append(index)
        else:
            groups.append([index])
    return groups


def _has_room(text: ComparedText, clauses: Sequence[int]) -> bool:
    return len(text.span_of(clauses)) < _MOST_WORDS_AT_ONCE
