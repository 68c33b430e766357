"""Characters as their font and their position show them, for every format."""

import re
from collections.abc import Collection
from functools import cache

from mammoth.docx.dingbats import dingbats

from workers.engine.text.draft import UNREAD

NOTE_SYMBOLS = "*∗⋆†‡§¶"
_RAISED = str.maketrans("0123456789+-−–()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁽⁾ⁿ")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SYMBOL_FONT = re.compile(
    r"(?:[a-z]{6}\+)?(?:standard)?(symbol|webdings|wingdings)[ -]?([23]?)(?:mt|sps|-regular)?"
)
_VARIABLE = re.compile(r"(?<![^\W\d])(?<!['’])(?:[A-Za-zα-ω]|mc)$|\([^()]*[a-z\d] ?[+−] ?[a-z\d]\)$")
_NUMBER = re.compile(r"(?<![\d.,$€£¥])(?:\d{1,2}|\d\.\d+)$")
MILLIONS = re.compile(r"[$€£¥][\d.,]+ ?m$")
_POWER_OF_TEN = re.compile(r"[×x·*] ?10$")
_AMOUNT_OR_YEAR = re.compile(r"[$€£¥] ?[\d.,]+$|\d{4}$|,\d{3}$")
_SYMBOL_FIELD = re.compile(r'\s*SYMBOL (\d{1,5}) .*\\f "([^"]+)"')
_PRIVATE_BASE = 0xF000  # programs store a symbol font's codes here too


def raised(text: str, before: str = "") -> str:
    """After a number, a raised digit would join it wherever text is folded, as in a search."""
    if before[-1:].isdigit() and re.fullmatch(r"[−–+-]?\d[\d,– -]*", mark := text.strip()):
        is_note = _AMOUNT_OR_YEAR.search(before) and not _POWER_OF_TEN.search(before)
        return (f"[{mark}]" if is_note else f"^{mark}") + " " * text.endswith(" ")
    return text if _is_word(text) else text.translate(_RAISED)


def is_exponent(before: str, mark: str, notes: Collection[str] = ()) -> bool:
    """If not, it is a note's mark. `notes` are the labels of the footnotes, where those are known."""
    if _POWER_OF_TEN.search(before) or re.match(r"[−–-]\w", mark):
        return True
    if mark in notes or mark[0] in NOTE_SYMBOLS + "[" or MILLIONS.search(before):
        return False
    return bool(_VARIABLE.search(before) or _NUMBER.search(before))


def lowered(text: str) -> str:
    return text if _is_word(text) else text.translate(_LOWERED)


def in_font(text: str, font: str) -> str:
    """In the Symbol font, "m" is μ. In Wingdings, "þ" is a ticked box."""
    return text.translate(table) if (table := symbol_table(font)) else text


def symbol_field(instruction: str) -> str:
    """The character of Word's SYMBOL field, which stores no result. Empty for any other field."""
    return in_font(chr(int(found[1])), found[2]) if (found := _SYMBOL_FIELD.match(instruction)) else ""


@cache
def symbol_table(font: str) -> dict[int, str]:
    """Empty for an ordinary font."""
    if not (found := _SYMBOL_FONT.fullmatch(font.strip(" '\"").lower())):
        return {}
    name = f"{found[1].capitalize()} {found[2]}".strip()
    known = {code: chr(dingbats[name, code]) for code in range(0x20, 0x100) if (name, code) in dingbats}
    return (
        {_PRIVATE_BASE + code: known.get(code, UNREAD) for code in range(0x20, 0x100)} | known | {0xA0: " "}
    )


def _is_word(text: str) -> bool:
    return bool(re.search(r"[^\W\d]{2}", text)) and not text[0].isdigit()
