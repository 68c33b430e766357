"""One lexicon for each language. A rule elsewhere picks the word classes that it needs."""

import re
from collections.abc import Iterable


def words(listed: str) -> frozenset[str]:
    """An underscore joins the words of a phrase."""
    return frozenset(word.replace("_", " ") for word in listed.split())


def any_of(members: Iterable[str]) -> str:
    """A pattern for any of them, which tries the longest first."""
    return f"(?:{'|'.join(map(re.escape, sorted(members, key=lambda one: (-len(one), one))))})"
