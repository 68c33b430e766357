"""Every word is in the source or in ordinary English. A rewriter sometimes breaks, joins or doubles one."""

import re
from collections.abc import Iterator
from itertools import pairwise

from wordfreq import zipf_frequency

from workers.engine.checking.alignment import Alignment, ClauseWord

_ORDINARY = 1.5  # on the Zipf scale: three times in a hundred million words
_ENDING = re.compile(r"(?:e?[sd]|ing|ly|e)$")
_INNER_CAPITAL = re.compile(r"[a-z][A-Z]")
# Only across a space or a hyphen: after punctuation, a new phrase may well start with the same word.
_DOUBLED = re.compile(r"\b([^\W\d_]+)(?=(?:\s+|-)\1\b)")


def faults(alignment: Alignment) -> Iterator[str]:
    source = alignment.source
    # A hyphen may come or go: "co-train" and "cotrain".
    joined = {a.lower + b.lower for a, b in pairwise(source)}
    known = {_ENDING.sub("", lower) for lower in joined.union(word.lower for word in source)}
    spellings = {word.text[1:] for word in source}
    for word in alignment.claim:
        is_unknown = _ENDING.sub("", word.lower) not in known and is_misspelled(word)
        # Such as "aneurYSm" or "theThimble". Names that the source lacks are left to `names`.
        is_mangled = _INNER_CAPITAL.search(word.text) and word.text[1:] not in spellings
        if is_unknown or (is_mangled and (word.term in alignment.source_terms or word.lower in joined)):
            yield f"The word “{word.text}” is not in the source, and may be garbled."
    doubled = {word.lower() for word in _DOUBLED.findall(alignment.claim_text)}
    given = {a.lower for a, b in pairwise(source) if a.text == b.text and a.clause == b.clause}
    for lower in sorted(doubled - given):
        yield f"The word “{lower}” is doubled."


def is_misspelled(word: ClauseWord) -> bool:
    return word.text.isalpha() and not word.is_capitalised and zipf_frequency(word.lower, "en") < _ORDINARY
