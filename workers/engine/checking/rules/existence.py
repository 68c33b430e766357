"""Rejects an added "There is", which asserts that something exists when the source only discusses it."""

import re
from collections.abc import Iterator

from workers.engine.checking.alignment import Alignment

_OPENING = re.compile(r"\W*(there(?: (?:is|are|was|were)|['’]s))(?:n['’]t)?\b", re.IGNORECASE)
_EXISTENTIAL = re.compile(
    r"\bthere(?: ?['’](?:s|re)| (?:\w+ ){0,3}?(?:is|are|was|were|be|been)(?:n['’]t)?)\b|"
    r"\b(?:is|are|was|were) there\b",
    re.IGNORECASE,
)


def faults(alignment: Alignment) -> Iterator[str]:
    opening = _OPENING.match(alignment.claim_text)
    if opening and not any(map(_EXISTENTIAL.search, alignment.evidence)):
        yield f"It opens with “{opening[1]}”, which the source does not say."
