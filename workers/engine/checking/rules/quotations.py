"""What stands in quotation marks is in the source word for word."""

import re
from collections.abc import Iterator

from workers.engine.checking.alignment import Alignment, clause_words
from workers.engine.text.punctuation import quotations_in

_OMISSION = re.compile(r"\.\.\.|…|\[[^\[\]]*\]")


def faults(alignment: Alignment) -> Iterator[str]:
    source = f" {' '.join(word.lower for word in alignment.source)} "
    for quoted in (one.strip(" ,.") for one in quotations_in(alignment.claim_text)):
        parts = (" ".join(word.lower for word in clause_words([part])) for part in _OMISSION.split(quoted))
        if any(part and f" {part} " not in source for part in parts):
            yield f"The quotation “{quoted}” is not in the source."
