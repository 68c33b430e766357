"""Finds a phrase in the source, since a browser can search only the parts that it has been sent."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import Any

from summaries.core.document import Document

MOST_MATCHES = 1_000
_ALIKE = {mark: f"[{marks}]" for marks in ("'‘’", '"“”') for mark in marks}


def matches_of(contents: Sequence[Document], phrase: str) -> dict[str, Any]:
    """In any case, with any white space and either form of quotation marks."""
    words = ("".join(_ALIKE.get(letter) or re.escape(letter) for letter in word) for word in phrase.split())
    pattern = re.compile(r"\s+".join(words) or "(?!)", re.IGNORECASE)
    found = (
        {"document": position, "start": match.start(), "end": match.end()}
        for position, content in enumerate(contents)
        for match in pattern.finditer(content.text)
    )
    return {"spans": list(islice(found, MOST_MATCHES)), "has_more": next(found, None) is not None}
