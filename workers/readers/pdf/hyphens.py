"""How a line joins the next. The document's own spelling decides whether a hyphen is real."""

import re
from collections.abc import Sequence
from itertools import pairwise

from summaries.core.words import WIDE, is_run_together

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_CONJUNCTIONS = {"and", "or", "und", "oder", "bzw", "sowie"}
# Parts that, in English, nearly always take a hyphen when a line breaks at them.
_FIRST_PARTS = re.compile(
    "self|well|non|half|cross|high|low|long|short|full|large|small|best|open|real|world|third|first|second"
    "|two|three|five|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety|e|x"
)
_LAST_PARTS = re.compile(
    "based|related|specific|driven|free|known|term|scale|level|oriented|friendly|owned|making|old|year"
    "|quality|income|effective|efficient|intensive|dependent|looking|party|up"
)
_PREFIXES = re.compile("in|inter|un|pre|over|under|de|dis|mis|re|co|cor|be|for|con|pro|with|out|how|there")


class LineJoiner:
    def __init__(self, lines: Sequence[str]) -> None:
        self._words: set[str] = set()
        breaks = []
        for above, line in pairwise(["", *lines]):
            words = _WORD.findall(line.lower())
            if above.endswith("-"):
                breaks.append(_halves(above, line))
            self._words.update(words[above.endswith("-") : len(words) - line.endswith("-")])
        self._words.update([part for word in self._words if "-" in word for part in word.split("-")])
        # Word processors seldom hyphenate, so a long text that shows no sign of it keeps its hyphens.
        split_words = sum(head + tail in self._words for head, tail in breaks if head and tail)
        self._never_hyphenates = len(lines) > 150 and not split_words and len(breaks) < 0.02 * len(lines)

    def before(self, line: str, following: str) -> str:
        """`line` with the ending that it needs in front of `following`."""
        if not line or WIDE.match(line[-1]) or WIDE.match(following[0]):
            return line
        if is_run_together(line[-1]) and is_run_together(following[0]):
            return line
        last_word = line.rpartition(" ")[2]
        if line[-1] in "–—/" and len(last_word) > 1:
            return line
        if line[-1] not in "-\u2010" or len(last_word) == 1:
            return line + " "
        head, tail = _halves(line, following)
        if not (head and tail) or "/" in last_word:
            return line
        if f"{head}-{tail}" in self._words and head + tail not in self._words:
            return line
        if head + tail in self._words:
            return line[:-1]
        if tail in _CONJUNCTIONS:
            return line + " "
        proper = following[0].isupper() != last_word.isupper()
        compound = "-" in last_word[:-1] or re.match(r"\w+-\w", following)
        return line if proper or self._is_compound(head, tail, bool(compound)) else line[:-1]

    def _is_compound(self, head: str, tail: str, chained: bool) -> bool:
        if self._never_hyphenates:
            return True
        if _PREFIXES.fullmatch(head):
            return False
        if _LAST_PARTS.fullmatch(tail) or (_FIRST_PARTS.fullmatch(head) and not _is_ending(tail)):
            return True
        known = [part in self._words for part in (head, tail)]
        if chained:
            return len(head) < 4 or any(known) or tail in ("of", "the", "to", "in", "and")
        return all(known) and min(len(head), len(tail)) > 3 and not _is_ending(tail)


def _is_ending(tail: str) -> bool:
    return bool(
        re.fullmatch(r"e[rd]s?|est|ings?|ly|ness|less|ments?|able|ity|i[sz]\w+|a[rg]\w|light\w*", tail)
    )


def _halves(line: str, following: str) -> tuple[str, str]:
    head = re.search(r"[^\W\d_]*$", line[-41:-1])
    tail = re.match(r"[^\W\d_]*", following)
    return (head[0].lower() if head else "", tail[0].lower() if tail else "")
