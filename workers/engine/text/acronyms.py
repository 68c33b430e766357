"""Finds where a text spells out its acronyms, as Schwartz and Hearst (2003) do."""

import re
from collections.abc import Iterator

from workers.engine.text.terms import content_terms, terms_of

# Two letters, such as "PM" or "IT", too often stand for something else as well.
_IN_BRACKETS = re.compile(r" \((?:the )?[\"“‘]{0,2}([A-Z][A-Za-z&-]{1,7}[A-Z])[\"”’]{0,2}\)")
_LONGEST = 200  # characters


def definitions_in(text: str) -> Iterator[tuple[str, str]]:
    """Each acronym in brackets, with the words before it that it stands for."""
    for found in _IN_BRACKETS.finditer(text):
        acronym, before = found[1], text[max(found.start() - _LONGEST, 0) : found.start()]
        words = re.split(r"[,;:()]", before)[-1].split()[-min(len(acronym) + 5, 2 * len(acronym)) :]
        if (name := _spelled(acronym, " ".join(words))) and acronym not in name:
            opens_the_sentence = text.startswith(name) and name[1:].islower()
            yield acronym, name.lower() if opens_the_sentence else name


def _spelled(acronym: str, before: str) -> str:
    """The shortest ending that has the acronym's letters in order, if each of its main words gave one."""
    letters = ".*".join(filter(str.isalpha, acronym))
    for word in reversed(list(re.finditer(r"(?<!\S)\w", before))):
        name = before[word.start() :]
        main = [one for one in name.split() if content_terms(terms_of(one))]
        if main[:1] == name.split()[:1] and re.match(letters, name, re.IGNORECASE):
            initials = (one[0] for one in main)
            return name if re.match(".*".join(map(re.escape, initials)), acronym, re.IGNORECASE) else ""
    return ""
