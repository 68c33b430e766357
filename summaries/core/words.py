"""What counts as a word and as the end of a sentence, for budgets, limits, readers and pages alike."""

import re

# Han characters and kana: scripts written without spaces, where each character counts as a word.
UNSPACED = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
WIDE_PUNCTUATION = "\u3000-\u303f\uff00-\uff0f\uff1a-\uff20\uff3b-\uff40\uff5b-\uff65"

WIDE = re.compile(f"[{UNSPACED}{WIDE_PUNCTUATION}]")
WORD = re.compile(rf"[{UNSPACED}]|[^\s{UNSPACED}{WIDE_PUNCTUATION}]+")

STOPS = ".!?…。！？"
NOTE_MARK = r"\[\d[\d,– -]{0,20}\]"  # "[12]" or "[3, 4]"
_LAST_MARK = re.compile(rf"""([{STOPS}:：])(?:[\s"'”’»«“)\]）」』*_]|{NOTE_MARK})*$""")


def count_words(text: str) -> int:
    return len(WORD.findall(text))


def ends_sentence(text: str, marks: str = STOPS) -> bool:
    """Closing quotation marks, brackets and note marks may follow the stop."""
    return bool((last := _LAST_MARK.search(text[-32:])) and last[1] in marks)


def is_finished(line: str) -> bool:
    """Whether a line of a file ends a sentence, or leads into the next line with a colon."""
    return ends_sentence(line, f"{STOPS}:：")


def with_stop(text: str) -> str:
    """Adds a full stop, Chinese or Latin to match the text, unless it already ends a sentence."""
    return text if ends_sentence(text) else text + ("。" if re.match(f"[{UNSPACED}]", text[-1:]) else ".")
