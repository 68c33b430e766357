"""Parts of a sentence, for when no whole sentence fits the budget."""

import re

from summaries.core.words import WORD, count_words

# A comma inside "1,200" or a colon inside "10:30" has no space after it, so figures stay whole.
_PUNCTUATION = re.compile(r"[,;:]\s+|\s+(?:[-–]|--)\s+|\s*—\s*|[，；：]|(?<=[^\x00-\x7f])[,;]")
_CONJUNCTION = re.compile(
    r"\s+(?=(?:after|although|and|because|before|but|since|when|where|which|while|who)\s)", re.IGNORECASE
)
_PREPOSITION = re.compile(r"\s+(?=(?:at|by|during|for|from|in|on|over|that|to|with)\s)", re.IGNORECASE)
_FIGURE_END = re.compile(r"(?:\d|hundred|thousand|[mb]illion|[万亿千百])$", re.IGNORECASE)


def openings(text: str, most_words: int) -> list[int]:
    """Where the sentence can be ended early to fit, using the strongest kind of break that allows it.

    Only openings are offered: they keep the subject, and a "not" or "denied" that governs the rest.
    """
    for breaks in (_PUNCTUATION, _CONJUNCTION, _PREPOSITION):
        ends = [match.start() for match in breaks.finditer(text)]
        fitting = [end for end in ends if most_words / 2 <= count_words(text[:end]) <= most_words]
        if fitting:
            return fitting
    ends = [word.end() for word in WORD.finditer(text)][:most_words]
    # "48.5" without "million euros" would say something else.
    whole = [end for end in ends if not _FIGURE_END.search(text[:end])]
    return (whole or ends)[-1:]
