"""The one normalisation that text goes through. Offsets are taken after it."""

import re
import unicodedata

from summaries.core.words import UNSPACED, WIDE_PUNCTUATION

# Joiners (U+200C, U+200D) stay where they carry meaning, in emoji and in Persian or Indic spelling.
_INVISIBLE = re.compile(
    r"\x1b\[[\d;]{0,30}[mK]|"  # colours in text saved from a terminal
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069"
    "\ud800-\udfff\ufeff\ufffc\ufffe\uffff]"
    "|\xad(?:[ \t]*\n[ \t]*(?=\\w))?"
    "|(?<![\u0600-\U0010ffff])[\u200c\u200d]+"
)
_LINE_END = re.compile("\r\r?\n|[\r\x0b\x1c-\x1e\x85\u2028]")
# NFKC would undo these too, but it also turns 10² into 102.
_LIGATURE = re.compile("[\ufb00-\ufb06\u2f00-\u2fd5]")
_WIDE = f"[{UNSPACED}{WIDE_PUNCTUATION}]"
_UNSPACED_WRAP = re.compile(rf"({_WIDE}[!-~“”‘’]{{0,20}}+)[^\S\n]*+\n\s*+(?=\S{{0,20}}{_WIDE})")


def normalise(text: str) -> str:
    """Plain characters and one kind of line end. Layout is kept."""
    text = _LINE_END.sub("\n", text).replace("\u2029", "\n\n")
    text = _INVISIBLE.sub("", text).replace("\u2011", "-")
    text = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return unicodedata.normalize("NFC", text)


def as_one_line(text: str) -> str:
    """Normalised, with wrapped lines joined and single spaces."""
    return " ".join(_UNSPACED_WRAP.sub(r"\1", normalise(text)).split())


def as_lines(text: str) -> str:
    """Normalised, with lines and indents kept, for code and tables."""
    return "\n".join(line.rstrip() for line in normalise(text).splitlines()).strip("\n")
