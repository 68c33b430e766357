"""Text layers that hold a font's private codes instead of the words on the page.

liteparse has a test for this, but it also flags sound pages with a few symbols on them.
"""

import re
import unicodedata

import regex

from .layout import Page

UNMAPPED = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
_SYMBOL = re.compile(r"[!\"#&'*;<>?@\\^`{}~\xa1-\xbf]")

# Each script's letters, its OCR pack, and the languages whose word lists can vouch for it.
_SHAPED_SCRIPTS = [
    ("\u0621-\u065f\u066e-\u06d3", "ara", ("ar", "fa", "ur")),
    ("\u05b0-\u05ea", "heb", ("he",)),
    ("\u0900-\u0963", "hin", ()),
    ("\u0980-\u09e3", "ben", ()),
    ("\u0b80-\u0bd7", "tam", ()),
    ("\u0e01-\u0e4e", "tha", ()),
]
_STRAY_MARK = regex.compile(
    r"(?<!\S)[\p{M}\u0e30\u0e32\u0e33]|(\p{M})\1|[\u093e-\u094c]{2}|\p{Devanagari}\p{Latin}"
)
_FEWEST_WORDS, _MOST_UNKNOWN = 12, 0.1


def is_garbled(text: str) -> bool:
    if len(UNMAPPED.findall(text)) > 0.25 * len(text):
        return True
    return _vowel_share(text) < 0.26 or (len(text) > 100 and len(_SYMBOL.findall(text)) > 0.35 * len(text))


def drop_garbled_lines(page: Page) -> int:
    """Drop the lines set in an unreadable font. Returns the number of characters dropped."""
    before = page.length
    page.lines = [line for line in page.lines if not _is_unmapped(line.plain.replace(" ", ""))]
    return before - page.length


def _is_unmapped(line: str) -> bool:
    # A bullet or a mathematical bracket alone is no text.
    return len(line) > 3 and len(UNMAPPED.findall(line)) > len(line) / 2


def is_doubtful(text: str) -> bool:
    """Odd enough to check against OCR. Languages in Latin letters have a third or more vowels."""
    return _vowel_share(text) < 0.3 or len(UNMAPPED.findall(text)) > 0.1 * len(text)


def needed_pack(text: str) -> str:
    """The OCR language that must read this instead, if its letters are wrong or out of order."""
    for letters, pack, languages in _SHAPED_SCRIPTS:
        words = re.findall(f"[{letters}]+", text)
        if sum(map(len, words)) > 0.3 * len(text):
            from wordfreq import zipf_frequency

            unknown = [word for word in words if not any(zipf_frequency(word, one) for one in languages)]
            is_misspelt = (
                languages and len(words) >= _FEWEST_WORDS and len(unknown) > _MOST_UNKNOWN * len(words)
            )
            is_misplaced = len(_STRAY_MARK.findall(text)) + len(UNMAPPED.findall(text)) > len(text) / 500
            return pack if is_misspelt or is_misplaced else ""
    return ""


def agree(text_layer: str, recognised: str) -> bool:
    own, seen = _fragments(text_layer), _fragments(recognised)
    return len(own & seen) > 0.5 * len(seen)


def _fragments(text: str) -> set[str]:
    letters = "".join(text.split())
    return {letters[start : start + 4] for start in range(len(letters) - 3)}


def _vowel_share(text: str) -> float:
    """The share of vowels among the letters, or 1 if there are too few Latin words to tell."""
    words = re.findall("[a-z]{3,}", unicodedata.normalize("NFD", text).lower())
    letters = "".join(set(words))  # a word repeated down a table counts once
    if len(letters) < 60 or sum(map(len, words)) < 0.4 * len(text):
        return 1.0
    return sum(map(letters.count, "aeiouy")) / len(letters)
