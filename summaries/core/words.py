"""What counts as a word and as the end of a sentence, for budgets, limits, readers and pages alike."""

import re
from collections.abc import Iterator

# Han characters and kana: scripts written without spaces, where each character counts as a word.
UNSPACED = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
WIDE_PUNCTUATION = "\u3000-\u303f\uff00-\uff0f\uff1a-\uff20\uff3b-\uff40\uff5b-\uff65"

# Thai, Lao, Burmese and Khmer have no spaces either, but it takes a dictionary to find their words.
RUN_TOGETHER = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"

_RUN_TOGETHER = re.compile(f"[{RUN_TOGETHER}]+")
WIDE = re.compile(f"[{UNSPACED}{WIDE_PUNCTUATION}]")
WORD = re.compile(rf"[{UNSPACED}]|[^\s{UNSPACED}{WIDE_PUNCTUATION}]+")

STOPS = ".!?…。！？؟۔।"
NOTE_MARK = r"\[\d[\d,– -]{0,20}\]"  # "[12]" or "[3, 4]"
_LAST_MARK = re.compile(rf"""([{STOPS}:：])(?:[\s"'”’»«“)\]）」』*_]|{NOTE_MARK})*$""")


def count_words(text: str) -> int:
    return sum(1 for _ in word_spans(text)) if is_run_together(text) else len(WORD.findall(text))


def is_run_together(text: str) -> bool:
    return not text.isascii() and bool(_RUN_TOGETHER.search(text))


def word_spans(text: str, pattern: re.Pattern[str] = WORD) -> Iterator[tuple[int, int]]:
    """Where the pattern matches. A match that runs several words together is cut into them."""
    needs_dictionary = is_run_together(text)
    for match in pattern.finditer(text):
        start, end = match.span()
        for run in _RUN_TOGETHER.finditer(text, start, end) if needs_dictionary else ():
            from icu4py.breakers import WordBreaker

            for offset, _ in list(WordBreaker(run[0], "th").segments())[1:]:
                yield start, (start := run.start() + offset)
        yield start, end


def ends_sentence(text: str, marks: str = STOPS) -> bool:
    """Closing quotation marks, brackets and note marks may follow the stop."""
    return bool((last := _LAST_MARK.search(text[-32:])) and last[1] in marks)


def is_finished(line: str) -> bool:
    """Whether a line of a file ends a sentence, or leads into the next line with a colon."""
    return ends_sentence(line, f"{STOPS}:：")


def with_stop(text: str) -> str:
    """Adds a full stop, Chinese or Latin to match the text, unless it already ends a sentence."""
    return text if ends_sentence(text) else text + ("。" if re.match(f"[{UNSPACED}]", text[-1:]) else ".")
