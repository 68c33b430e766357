"""Where a passage of the text as read stands among the words of its page."""

import re
import unicodedata
from difflib import Match, SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance.LCSseq import similarity

from summaries.core.words import UNSPACED

_WORD = re.compile(rf"[{UNSPACED}]|[^\W_{UNSPACED}]+")
_GAP = 3  # words: a hyphenated one, or a note's mark
_LONG_RUN = 4  # words, which are unlikely to match by chance
_CONTEXT = 60  # words on each side
_LEAST_FOUND = 0.3  # of the passage's words. A table's row also has its header's


class Found(NamedTuple):
    spans: list[tuple[int, int]]
    share: float  # of the passage's words


def find(passage: str, text: str, before: str = "", after: str = "") -> Found:
    """The spans of a page's text that hold the passage, which columns and notes may interrupt.

    `before` and `after` are the rest of the page as read. They tell a repeated passage's copies apart.
    """
    words = list(_WORD.finditer(text))
    wanted, given = _words(passage), _words(text)
    if not (wanted and given):
        return Found([], 0)
    place = _place(wanted, given, _words(before), _words(after))
    start, end = max(place - _GAP, 0), place + len(wanted) + _GAP
    runs = _runs(wanted, given[start:end], 0, start)
    if not runs:
        return Found([], 0)
    first, last = runs[0], runs[-1]
    done, end = last.a + last.size, last.b + last.size
    # Its beginning and its end may stand further off. The nearest copy of each is taken.
    head = _runs(wanted[: first.a][::-1], given[: first.b][::-1], 0, 0, _LONG_RUN)
    head = [Match(first.a - a - size, first.b - b - size, size) for a, b, size in reversed(head)]
    runs = head + runs + _runs(wanted[done:], given[end:], done, end, _LONG_RUN)
    share = sum(run.size for run in runs) / len(wanted)
    if share < (_LEAST_FOUND if max(run.size for run in runs) > 1 else 1.3 * _LEAST_FOUND):
        return Found([], 0)
    spans = [(run.b, run.b + run.size - 1) for run in runs]
    spans += [(end, start) for (_, end), (start, _) in pairwise(spans) if start - end <= _GAP + 1]
    return Found([(words[first].start(), words[last].end()) for first, last in spans], share)


def _words(text: str) -> list[str]:
    return [unicodedata.normalize("NFKC", word).casefold() for word in _WORD.findall(text)]


def _place(wanted: list[str], given: list[str], before: list[str], after: list[str]) -> int:
    """Of the places that hold the passage nearly as well as any, the one with its neighbours around it."""
    opening = wanted[: 5 * _CONTEXT]
    fits = [similarity(opening, given[at : at + len(opening)]) for at in range(len(given))]
    expected = len(given) * len(before) / (len(before) + len(wanted) + len(after))

    def score(at: int) -> tuple[int, float]:
        around = given[max(at - _CONTEXT, 0) : at + len(wanted) + _CONTEXT]
        context = similarity(before[-_CONTEXT:], around[: min(at, _CONTEXT)]) + similarity(
            after[:_CONTEXT], around[min(at, _CONTEXT) + len(wanted) :]
        )
        return 3 * fits[at] + context, -abs(at - expected)

    least = 0.7 * max(fits)
    return max((at for at, fit in enumerate(fits) if fit >= least), key=score)


def _runs(wanted: list[str], given: list[str], a: int, b: int, shortest: int = 1) -> list[Match]:
    """Words in common, counted from `a` in the passage and `b` on the page."""
    runs = SequenceMatcher(None, wanted, given, autojunk=False).get_matching_blocks()
    return [Match(run.a + a, run.b + b, run.size) for run in runs if run.size >= shortest]
