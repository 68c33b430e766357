"""What a sentence's form shows without a model: its names, its negation and who is said to say it."""

import re
from collections.abc import Iterable

from summaries.core.text.lang import en
from summaries.core.text.qualifiers import is_negated
from workers.engine.text.tagging import Tag, tagged
from workers.engine.text.terms import content_terms, stem, terms_of

_NAME = re.compile(r"(?<=[\w,;] )[A-Z][a-z]{2,}")
_CALENDAR = frozenset(map(stem, en.WEEKDAYS | en.MONTHS))
_ATTRIBUTION = re.compile(
    r",[\"”']* (?:according to [^,]+|[^,]{0,50}\b(?:said|says)\b[^,]{0,25})\.$"
    r"|^(?:[\w.'’-]+ ){1,5}(?:said|says)(?: (?:on )?[A-Z]\w+day)?(?: that)? (?=\S+ \S+ \S)"
)


def are_opposed(first: str, second: str) -> bool:
    return is_negated(first) != is_negated(second)


def names_in(text: str, language: str) -> frozenset[str]:
    if language == "zh":
        return frozenset(word.term for word in tagged(text, language) if word.tag is Tag.NAME)
    return content_terms(terms_of(" ".join(_NAME.findall(text)))) - _CALENDAR


def unattributed(text: str) -> str:
    """Without "police said": two reports of one fact seldom credit the same speaker."""
    return _ATTRIBUTION.sub("", text)


def listed(positions: Iterable[int]) -> str:
    """Documents as people number them: "1, 3 and 4"."""
    *others, last = (str(position + 1) for position in sorted(set(positions)))
    return f"{', '.join(others)} and {last}" if others else last
