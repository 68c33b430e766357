"""Tells the sentences about other people's work from those about the authors' own."""

import re
from collections.abc import Sequence

from summaries.core.text.lang import en

# "Lee et al.", "Lee (2019)" and "(Lee, 2019)". A bare "[3]" more often backs a claim than credits one.
_AUTHORS = re.compile(r"\bet al\b|\b([A-Z][a-z]+)(?: \(|, )(?:19|20)\d\d[a-z]?[);]")
_OWN = re.compile(r"\b(?:we|our|(?:this|the present) (?:paper|study|work|article))\b", re.IGNORECASE)
_REACH = 2  # sentences after the one that gives credit


def credits_in(paragraph: Sequence[str]) -> dict[int, int]:
    """For each sentence about others' work, the sentence that names them."""
    found: dict[int, int] = {}
    naming = None
    for place, text in enumerate(paragraph):
        if _OWN.search(text):
            naming = None
        elif any((name or "").lower() not in en.MONTHS for name in _AUTHORS.findall(text)):
            naming = place
        if naming is not None and place <= naming + _REACH:
            found[place] = naming
    return found
