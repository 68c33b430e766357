"""Every word is in the source or in ordinary English. A rewriter sometimes breaks one in two."""

from collections.abc import Iterator

from wordfreq import zipf_frequency

from workers.engine.checking.alignment import Alignment, Word

_ORDINARY = 1.5  # on the Zipf scale: three times in a hundred million words


def faults(alignment: Alignment) -> Iterator[str]:
    # A hyphen may come or go: "co-train" and "cotrain".
    joined = {a.lower + b.lower for a, b in zip(alignment.source, alignment.source[1:], strict=False)}
    for word in alignment.claim:
        if word.term not in alignment.source_terms and word.lower not in joined and is_garbled(word):
            yield f"The word “{word.text}” is not in the source, and may be garbled."


def is_garbled(word: Word) -> bool:
    return word.text.isalpha() and not word.is_capitalised and zipf_frequency(word.lower, "en") < _ORDINARY
