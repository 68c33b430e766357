"""Where a Chinese sentence may be cut."""

import re

from workers.engine.text.tagging import words_of

_OPENERS, _CLOSERS = "“‘「『（(《【[", "”’」』）)》】]"
_WIDE = {",": "，", ";": "；", ":": "："}
_NUMERAL = re.compile(r"[\d零〇一二两三四五六七八九十百千万亿]")
_ASKS_OR_GOES_ON = re.compile("[?？]|[吗嗎][，,。]|[…：:]$")


def can_compress(sentence: str) -> bool:
    """Part of a question would read as a statement, and part of a longer quotation as the writer's own."""
    is_closed = sum(map(sentence.count, _OPENERS)) == sum(map(sentence.count, _CLOSERS))
    return is_closed and not sentence.count('"') % 2 and not _ASKS_OR_GOES_ON.search(sentence)


def quotes(text: str) -> bool:
    return any(mark in text for mark in _OPENERS + '"')


def without(pattern: re.Pattern[str], text: str) -> str:
    """Less the matches that are whole words, so that 但丁 (Dante) keeps its 但 (but)."""
    inside = {at for word in words_of(text, "zh") for at in range(word.start + 1, word.end)}
    return pattern.sub(lambda found: "" if inside.isdisjoint(found.span()) else found[0], text)


def split_clauses(text: str) -> tuple[list[str], list[str]]:
    """The clauses and the mark after each. Nothing is split inside brackets or quotes, or after a numeral."""
    texts, marks = [], []
    start = depth = 0
    is_quoted = False
    for at, character in enumerate(text):
        depth += (character in _OPENERS) - (character in _CLOSERS)
        is_quoted ^= character == '"'
        if character in "，；：,;:" and not depth and not is_quoted and not _is_inside_token(text, at):
            texts.append(text[start:at].strip())
            marks.append(_WIDE.get(character, character))
            start = at + 1
    return [*texts, text[start:].strip()], [*marks, "。"]


def _is_inside_token(text: str, at: int) -> bool:
    """As in "1,200", "10:30", "https://" and a transcript's pause between a figure and its unit."""
    before, after = text[max(at - 2, 0) : at].rstrip()[-1:], text[at + 1 : at + 2]
    return bool(_NUMERAL.match(before)) or (before + text[at] + after).isascii()
