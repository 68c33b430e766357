"""Turns a line into text: footnote marks are removed, and exponents are kept as exponents."""

import re
from collections.abc import Collection
from typing import NamedTuple

from summaries.core.words import WIDE
from workers.readers.characters import MILLIONS, NOTE_SYMBOLS, is_exponent

from .layout import STRUCK, Line, Span

_MARK = re.compile(
    rf"[\[(]?(?:\d{{1,3}}|[{NOTE_SYMBOLS}]+|[a-z]|[ivx]+)(?:[,–-] ?[\d{NOTE_SYMBOLS}]{{1,3}})*[\]),]?"
)
_SUFFIX = re.compile(r"st|nd|rd|th|er|re|ème|TM|SM|[®™©°ºª+′'’]")
_UNIT = re.compile(r"(?:(?<![^\W\d])(?:[kcdmµμn]?m|ft|yd|mi)|/s|\d ?in)$")


class LineText(NamedTuple):
    text: str
    label: str  # the raised mark that opens the line, as a footnote's does
    marks: list[str]  # the note marks removed from the text


def line_text(line: Line, notes: Collection[str] = ()) -> LineText:
    """`notes` are the labels of the page's footnotes, which settle doubtful cases."""
    text, label, marks = "", "", []
    pieces = _pieces(line)
    for index, (piece, raised) in enumerate(pieces):
        mark = piece.strip()
        following = pieces[index + 1][0] if index + 1 < len(pieces) else ""
        if not raised or _SUFFIX.fullmatch(mark):
            text += piece
        elif not text:
            text, label = mark + " ", mark if _MARK.fullmatch(mark) else ""
        elif mark in ("2", "3") and _UNIT.search(text[-8:]) and not MILLIONS.search(text[-20:]):
            text += "²" if mark == "2" else "³"
        elif piece == mark and is_exponent(text[-40:], mark, notes):
            text += f"^{mark}" if re.fullmatch(r"[−–+-]?[\w.]+", mark) else f"^({mark})"
        elif mark.isdigit() and piece != mark and re.match(r"[A-Z][a-z]?\b", following):
            text += f" ^{mark}"  # an isotope
        elif _MARK.fullmatch(mark):
            marks += re.findall(rf"\w+|[{NOTE_SYMBOLS}]+", mark)
            if following[:1].isalnum() and not WIDE.match(following):
                text += " "
        else:
            text += piece if mark.isalpha() else f" {mark}"
    text = re.sub(rf" {STRUCK}[ {STRUCK}]*(?<! )(?=[.,;:])|{STRUCK}", "", text)
    return LineText(" ".join(text.split()), label, marks)


def _pieces(line: Line) -> list[tuple[str, bool]]:
    """Runs of raised and of level text, each with the space before it."""
    pieces: list[tuple[str, bool]] = []
    before: Span | None = None
    for span in line.spans:
        lift = (line.baseline - span.baseline) / line.size
        raised = lift > 0.15 and span.size < 0.9 * line.size
        text = span.text
        if before and not text.startswith(" "):
            gap = max(span.left - before.right, before.left - span.right) / line.size
            if gap > (0.6 if WIDE.match(text) or WIDE.match(before.text[-1]) else 0.18):
                text = " " + text
        if pieces and pieces[-1][1] == raised:
            pieces[-1] = (pieces[-1][0] + text, raised)
        else:
            pieces.append((text, raised))
        before = span
    return pieces
