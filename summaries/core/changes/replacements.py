"""Gives each edit enough of the words around it to be read alone."""

from collections.abc import Sequence

from summaries.core.changes.aspects import AspectSpan
from summaries.core.changes.edits import WordEdit
from summaries.core.changes.pairing import ClausePair
from summaries.core.changes.quoting import QuotedVersion
from summaries.core.changes.report import Replacement

_CONTEXT, _MOST_CONTEXT = 3, 6  # words on each side of an edit


def replacements_for(
    old: QuotedVersion,
    new: QuotedVersion,
    pair: ClausePair,
    edits: Sequence[WordEdit],
    stretches: Sequence[list[AspectSpan]],
) -> tuple[Replacement, ...]:
    widened = _joined([_widened(old, new, pair, edit, stretches) for edit in edits])
    return tuple(dict.fromkeys(Replacement(old.quote(one.old), new.quote(one.new)) for one in widened))


def _widened(
    old: QuotedVersion,
    new: QuotedVersion,
    pair: ClausePair,
    edit: WordEdit,
    stretches: Sequence[list[AspectSpan]],
) -> WordEdit:
    """With a few words of its phrase on each side, and the rest of any figure or date."""
    lefts, rights = old.text.span_of(pair.old), new.text.span_of(pair.new)
    left, right = edit.old, edit.new
    # A reference needs only the word before it, such as "clause".
    before, after = (1, 0) if edit.cause == "reference" else (_CONTEXT, _CONTEXT)

    def goes_on(old_word: int, new_word: int, is_wanted: bool) -> bool:
        if not (left and right):
            return True
        is_tied = old.is_tied(old_word, stretches[0]) or new.is_tied(new_word, stretches[1])
        return is_tied or (is_wanted and new.text.gap_before(new_word) == " ")

    for step in range(_MOST_CONTEXT):
        is_at_start = left.start == lefts.start or right.start == rights.start
        if is_at_start or not goes_on(left.start, right.start, step < before):
            break
        left, right = range(left.start - 1, left.stop), range(right.start - 1, right.stop)
    for step in range(_MOST_CONTEXT):
        is_at_end = left.stop == lefts.stop or right.stop == rights.stop
        if is_at_end or not goes_on(left.stop, right.stop, step < after):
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
