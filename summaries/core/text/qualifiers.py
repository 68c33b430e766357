"""Finds the words that reverse a statement or make it conditional."""

import regex

from summaries.core.text.lang import any_of, en, others, zh


def _whole(english: frozenset[str]) -> str:
    return rf"(?<!\p{{Latin}}){any_of(english)}(?!\p{{Latin}})"  # \b would miss one beside a Chinese word


def qualifier(english: frozenset[str], *patterns: str) -> regex.Pattern[str]:
    """Finds any of these, except in an idiom such as "not only" or a label such as "No. 5"."""
    idioms = rf"{_whole(en.IDIOMS)}|\bno\. ?\d|{zh.IDIOMS}"
    return regex.compile("|".join([f"(?:{idioms})(*SKIP)(*FAIL)", _whole(english), *patterns]), regex.I)


_NEGATION = qualifier(en.NEGATIONS | en.DENIALS, r"n['’]t\b", zh.NEGATIONS, zh.DENIALS)
ANY_NEGATION = qualifier(en.PRIVATIVES, _NEGATION.pattern, zh.PRIVATIVES)
EXCLUSION = qualifier(
    en.EXCLUSIONS,
    ANY_NEGATION.pattern,
    "禁止|严禁",
    *(rf"\b(?:{words})\b" for words in others.NEGATIONS.values()),
)
CONDITION = qualifier(en.CONDITIONS)
FORMER_VIEW = qualifier(en.FORMER_VIEWS)  # what was planned or believed, and may not have come true
NEGATION_IN = {"en": ANY_NEGATION, "zh": ANY_NEGATION} | {  # one pattern for the two, since texts mix them
    language: regex.compile(rf"\b(?:{words})\b", regex.I) for language, words in others.NEGATIONS.items()
}


def is_negated(text: str) -> bool:
    """For comparing two statements, where a false match would set them against each other."""
    return bool(_NEGATION.search(text))


def may_be_negated(text: str, language: str = "en") -> bool:
    """For cutting a statement, where a missed match could reverse it. False in a language with no lexicon."""
    return language in NEGATION_IN and bool(NEGATION_IN[language].search(text))


LEADS_ON = (":", "：", "—", "–", ":-")


def denies(text: str) -> bool:
    """Whether it is a lead-in that reverses its items."""
    return text.endswith(LEADS_ON) and bool(EXCLUSION.search(text[-200:]))
