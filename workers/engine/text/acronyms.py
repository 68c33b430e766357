"""Finds where a text spells out its acronyms, as Schwartz and Hearst (2003) do."""

import re
from collections.abc import Iterator

_IN_BRACKETS = re.compile(r" \((?:the )?[\"“‘]{0,2}([A-Z][A-Za-z&-]{0,7}[A-Z])s?[\"”’]{0,2}\)")
_LONGEST = 200  # characters


def definitions_in(text: str) -> Iterator[tuple[str, str]]:
    """Each acronym in brackets, with the words before it that it stands for."""
    for found in _IN_BRACKETS.finditer(text):
        acronym, before = found[1], text[max(found.start() - _LONGEST, 0) : found.start()]
        words = re.split(r"[,;:()]", before)[-1].split()[-min(len(acronym) + 5, 2 * len(acronym)) :]
        if (name := _spelled(acronym, " ".join(words))) and acronym not in name:
            yield acronym, name


def _spelled(acronym: str, before: str) -> str:
    """The shortest ending that has the acronym's letters in order, and opens with the first of them."""
    letters = ".*".join(filter(str.isalpha, acronym))
    for word in reversed(list(re.finditer(r"(?<!\S)\w", before))):
        if re.match(letters, before[word.start() :], re.IGNORECASE):
            return before[word.start() :]
    return ""
