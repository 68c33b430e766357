"""Parts of a sentence, for when no whole sentence fits the budget."""

import re

from summaries.core.words import WORD, count_words
from workers.engine.text.lang import zh
from workers.engine.text.tagging import words_of

# A comma inside "1,200" or a colon inside "10:30" has no space after it, so figures stay whole.
_PUNCTUATION = re.compile(r"[,;:]\s+|\s+(?:[-–]|--)\s+|\s*—\s*|[，；：]|(?<=[^\x00-\x7f])[,;]")
_CONJUNCTION = re.compile(
    r"\s+(?=(?:after|although|and|because|before|but|since|when|where|which|while|who)\s)", re.IGNORECASE
)
_PREPOSITION = re.compile(r"\s+(?=(?:at|by|during|for|from|in|on|over|that|to|with)\s)", re.IGNORECASE)
_FIGURE_END = re.compile(r"(?:\d|hundred|thousand|[mb]illion|[万亿千百])$", re.IGNORECASE)
_HAN = re.compile("[\\u4e00-\\u9fff]")
_CHINESE_FIGURE_END = re.compile(r"[\d零〇一二两三四五六七八九十百千万亿][多余个]?$")
_INTRODUCES = re.compile("(?:表示|指出|认为|显示|透露|宣布|称|说)$")
_LONGEST_WORD = 10
_CONDITION = re.compile(r"\b(?:if|unless|provided that|as long as|on condition|except)\b", re.IGNORECASE)
_NEGATION = re.compile(
    r"\b(?:not(?! only)|no|never|cannot|den(?:y|ie[sd])|untrue|false|unfounded)\b|n['’]t\b", re.IGNORECASE
)
# A reason or a time has its own verb, so a "not" in it leaves the main clause as it was.
_REASON_OR_TIME = re.compile(r"\W*(?:because|since|after|when|where)\b[^,;]*", re.IGNORECASE)


def keeps_meaning(text: str, end: int) -> bool:
    """False if ending here drops a negation, a condition, or what follows from a condition."""
    opening, rest = text[:end], text[end:]
    if _HAN.search(text):
        has_condition = any(zh.CONDITION.search(clause) for clause in _PUNCTUATION.split(text))
        return not (has_condition or zh.negates(rest))
    aside = _REASON_OR_TIME.match(rest)
    is_negated = _NEGATION.search(rest, aside.end() if aside else 0)
    return not (is_negated or _CONDITION.search(rest) or _CONDITION.match(opening))


def openings(text: str, most_words: int) -> list[int]:
    """Where the sentence can be ended early to fit, using the strongest kind of break that allows it.

    Only openings are offered: they keep the subject, and a "not" or "denied" that governs the rest.
    """
    for breaks in (_PUNCTUATION, _CONJUNCTION, _PREPOSITION):
        ends = [match.start() for match in breaks.finditer(text)]
        fitting = [end for end in ends if most_words / 2 <= count_words(text[:end]) <= most_words]
        if fitting := [end for end in fitting if not _INTRODUCES.search(text, 0, end)]:
            return fitting
    ends = [word.end() for word in WORD.finditer(text)][:most_words]
    if _HAN.search(text) and (whole := _chinese_ends(text, ends[-1])):
        return whole[-1:]
    # "48.5" without "million euros" would say something else.
    whole = [end for end in ends if not _FIGURE_END.search(text[:end])]
    return (whole or ends)[-1:]


def _chinese_ends(text: str, limit: int) -> list[int]:
    """After a word of substance, and never inside a figure or between it and its unit."""
    words = words_of(text[: limit + _LONGEST_WORD], "zh")
    return [
        word.end
        for word in words
        if word.end <= limit and not word.is_stop and not _CHINESE_FIGURE_END.search(word.text)
    ]
