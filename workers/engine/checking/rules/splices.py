"""Catches cuts and joins that attach a predicate or a figure to the wrong words."""

from collections.abc import Iterator
from itertools import pairwise

from workers.engine.checking.alignment import FUNCTION_WORDS, PREPOSITIONS, PRONOUNS, Alignment, Match

_CONTRASTS = {"while", "whereas", "but"}
_LONGEST_SUBJECT = 4
_MERE_AMOUNTS = {"total", "sum", "age", "old", "as", "much", "many"}


def faults(alignment: Alignment) -> Iterator[str]:
    for before, after in pairwise(alignment.runs):
        if before.claim + before.size == after.claim:
            yield from _cut_figure(alignment, before, after)
            yield from _moved_predicate(alignment, before, after)


def _cut_figure(alignment: Alignment, before: Match, after: Match) -> Iterator[str]:
    """Such as "caused £42 million", from "caused damage put at £42 million"."""
    source = alignment.source
    kept, figure = source[before.source + before.size - 1], source[after.source]
    cut = [word.lower for word in source[before.source + before.size : after.source]]
    if not (figure.text[0].isdigit() and kept.clause == figure.clause and kept.lower not in PREPOSITIONS):
        return
    if set(cut) - FUNCTION_WORDS - _MERE_AMOUNTS and cut[-1] in PREPOSITIONS - {"about", "over"}:
        yield f"It leaves out “{' '.join(cut)}” before a figure."


def _moved_predicate(alignment: Alignment, before: Match, after: Match) -> Iterator[str]:
    """Such as "Smith scored 15", from "Smith scored 12 and Jones scored 15"."""
    claim, source = alignment.claim, alignment.source
    # The two runs may share words, so step back to where the claim and the second run's source diverge.
    ours, theirs = after.claim - 1, after.source - 1
    while min(ours, theirs) >= 0 and claim[ours].term == source[theirs].term:
        ours, theirs = ours - 1, theirs - 1
    if min(ours, theirs) < 0 or source[theirs].clause != source[after.source].clause:
        return
    subject, follows = source[theirs], source[theirs + 1]
    if subject.lower in FUNCTION_WORDS or any(word.term == subject.term for word in claim):
        return
    if after.source + after.size - theirs <= 2 or follows.is_capitalised or follows.lower in PREPOSITIONS:
        return
    opening = [word for word in source[: theirs + 1] if word.clause == subject.clause]
    is_same_name = any(word.term == claim[ours].term for word in source[max(theirs - 2, 0) : theirs])
    # "Hibs" or "Lyon" may be short for the claim's name, and "in London" is no subject.
    is_same_name |= subject.lower[:3] == claim[ours].lower[:3]
    is_place = any(word.lower in PREPOSITIONS for word in claim[max(ours - 2, 0) : ours])
    other_name = subject.is_capitalised and claim[ours].is_capitalised and not (is_same_name or is_place)
    other_clause = (
        opening[0].lower in _CONTRASTS
        and 1 < len(opening) <= 1 + _LONGEST_SUBJECT
        and opening[1].lower not in PRONOUNS
        and source[before.source].clause < subject.clause
    )
    if other_name or other_clause:
        yield f"In the source, “{follows.text}” follows “{subject.text}”, not “{claim[ours].text}”."
