"""Whether a sentence speaks in the first person."""

import re

from workers.engine.text.punctuation import quotations_in

_FIRST_PERSON = re.compile(r"\b(?:me|us|[Ww]e|[Mm]y|[Oo]ur)\b|(?:^|, |\b[a-z]+ )I\b[ '’]")  # not "Phase I"


def is_first_person(text: str) -> bool:
    """It says "I" or "we" outside quotation marks, so the reader could not tell who is meant."""
    for quoted in quotations_in(text):
        text = text.replace(quoted, "")
    return bool(_FIRST_PERSON.search(text))
