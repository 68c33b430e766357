"""Every name is in the source."""

from collections.abc import Iterator
from itertools import pairwise

from wordfreq import zipf_frequency

from workers.engine.checking.alignment import FUNCTION_WORDS, Alignment, ClauseWord
from workers.engine.checking.rules.spelling import is_misspelled
from workers.engine.text.lang import en

_RARE = 3.0  # on the Zipf scale: once in a million words
_CALENDAR = (en.WEEKDAYS | en.MONTHS) - {"march", "may"}  # those two are verbs as well


def faults(alignment: Alignment) -> Iterator[str]:
    # "US" for "U.S." or "United States".
    initials = "".join(word.lower[0] for word in alignment.source if word.text[0].isupper())
    has_case = any(word.is_capitalised for word in alignment.claim[1:])
    for place, word in enumerate(alignment.claim):
        if word.term in alignment.source_terms or word.lower in en.HONORIFICS or not word.text.isalpha():
            continue
        if (word.text.isupper() and word.lower in initials) or is_misspelled(word):
            continue
        is_name = word.lower in _CALENDAR or (word.is_capitalised and not word.is_first)
        # Without case to go by, a name is a rare word, or one that stands where the source has a name.
        may_be_name = word.is_capitalised or not has_case
        if is_name or (may_be_name and _is_rare_noun(word)):
            yield f"The name {word.text} is not in the source."
        elif may_be_name and _replaces_name(alignment, place):
            yield f"“{word.text}” stands where the source has a name."
    yield from _mixed_names(alignment)


def _is_rare_noun(word: ClauseWord) -> bool:
    return zipf_frequency(word.lower, "en") < _RARE and not word.lower.endswith(("ed", "ing", "ous", "ly"))


def _replaces_name(alignment: Alignment, place: int) -> bool:
    before, after = alignment.origins.get(place - 1), alignment.origins.get(place + 1)
    if before is None or (after != before + 2 and place + 1 < len(alignment.claim)):
        return False
    replaced = alignment.source[before + 1 : before + 2]
    is_name = any(word.is_capitalised and not word.is_first for word in replaced)
    return is_name and alignment.claim[place].lower not in FUNCTION_WORDS


def _mixed_names(alignment: Alignment) -> Iterator[str]:
    """Such as "John Smith", made from John Brown and Mary Smith."""
    given = _name_pairs(alignment.source)
    firsts, lasts = {first.term for first, _ in given}, {last.term for _, last in given}
    known = {(first.term, last.term) for first, last in given}
    middles = firsts & lasts
    for first, last in _name_pairs(alignment.claim):
        shortened = any((first.term, middle) in known for middle in middles)
        is_new = (first.term, last.term) not in known and not shortened and first.lower not in en.HONORIFICS
        if is_new and first.term in firsts - middles and last.term in lasts - middles:
            yield f"The name {first.text} {last.text} is not in the source."


def _name_pairs(words: list[ClauseWord]) -> list[tuple[ClauseWord, ClauseWord]]:
    return [
        (a, b) for a, b in pairwise(words) if a.is_capitalised and b.is_capitalised and a.clause == b.clause
    ]
