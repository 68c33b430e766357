"""The one definition of length that budgets, limits and pages share."""

import re

# Han characters and kana: scripts written without spaces, where each character counts as a word.
UNSPACED = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
WIDE_PUNCTUATION = "\u3000-\u303f\uff00-\uff0f\uff1a-\uff20\uff3b-\uff40\uff5b-\uff65"

WORD = re.compile(rf"[{UNSPACED}]|[^\s{UNSPACED}{WIDE_PUNCTUATION}]+")


def count_words(text: str) -> int:
    return len(WORD.findall(text))


def ends_sentence(text: str) -> bool:
    return text.rstrip("\"'”’»«“)]）」』 ").endswith((".", "!", "?", "…", "。", "！", "？"))
