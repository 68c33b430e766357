"""A page's own text, from PDFium's characters.

liteparse's text items will not do here: they fuse raised note marks with their neighbours.
"""

import ctypes
import math
import re
from collections import Counter, deque
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from .accents import ACCENTS, USED_ACCENT, Glyph, place_accent, take_accent
from .layout import Line, Page, Span

_BOLD = re.compile(r"bold|black|heavy|demi|-medi$|-medi[a-z]*ital|cmbx|sfbx|\.b$", re.IGNORECASE)
_MONOSPACE = re.compile(r"mono(?!type)|courier|consol|menlo|cmtt|sftt|nimbusmon|ergothic", re.IGNORECASE)
_LINE_END_HYPHEN = 2  # PDFium's code for it
_CELL_GAP = 0.9  # of the type size; a wider gap may be a gutter
_MARGIN = 0.1  # of the page


class _Style(NamedTuple):
    turns: int | None  # quarter turns anticlockwise; None for a slant
    size: float
    bold: bool
    monospace: bool


def read_text_layer(page: pdfium.PdfPage, number: int) -> tuple[Page, bool]:
    """The page turned so that most text is upright, and whether a viewer shows it that way."""
    spans = _spans(page)
    lengths = Counter({turns: sum(len(span.text) for span in found) for turns, found in spans.items()})
    shown = page.get_rotation() // 90
    main = lengths.most_common(1)[0][0] if any(lengths.values()) else shown
    left, bottom, right, top = page.get_bbox()
    x0, y0, _, y1 = _upright(main, left, bottom, right, top)
    result = Page(number, y1 - y0)
    for span in spans.pop(main):
        span.left, span.right, span.baseline = span.left - x0, span.right - x0, span.baseline - y0
        if result.lines and _adjoins(result.lines[-1].spans[-1], span):
            result.lines[-1].spans.append(span)
        else:
            result.lines.append(Line([span], 0, 0, 0, 0))
    result.lines = [Line.of(line.spans) for line in result.lines]
    for turns, found in spans.items():
        _, low, _, high = _upright(turns, left, bottom, right, top)
        margin = _MARGIN * (high - low)
        inside = [span.text for span in found if low + margin < span.baseline < high - margin]
        result.sideways = " ".join([*result.sideways.split(), *inside])
    return result, main == shown


def _adjoins(before: Span, span: Span) -> bool:
    size = max(before.size, span.size)
    gap = max(span.left - before.right, before.left - span.right)
    return abs(span.baseline - before.baseline) < 0.65 * size and gap < _CELL_GAP * size


def _upright(turns: int, left: float, bottom: float, right: float, top: float) -> tuple[float, ...]:
    if turns == 0:
        return left, -top, right, -bottom
    if turns == 1:
        return bottom, left, top, right
    if turns == 2:
        return -right, bottom, -left, top
    return -top, -right, -bottom, -left


def _spans(page: pdfium.PdfPage) -> dict[int, list[Span]]:
    """By direction, in the order of drawing. Slanted text is a watermark and is left out."""
    text_page = page.get_textpage()
    handle = text_page.raw
    spans: dict[int, list[Span]] = {turns: [] for turns in range(4)}
    box, x, y = raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    recent: deque[Glyph] = deque(maxlen=120)
    span: Span | None = None
    style: _Style | None = None
    owner, space, baseline = b"", "", 0.0
    for index in range(text_page.count_chars()):
        code = raw.FPDFText_GetUnicode(handle, index)
        char = "-" if code in (_LINE_END_HYPHEN, 0xAD) else chr(code) if 0 < code < 0x110000 else "\ufffd"
        if char.isspace():
            space = " " if char not in "\r\n" else space
            continue
        source = bytes(raw.FPDFText_GetTextObject(handle, index))
        new_object = source != owner
        if new_object or style is None:
            owner, before, style = source, style, _style(handle, index)
            span = span if style == before else None
        if style.turns is None:
            continue
        raw.FPDFText_GetLooseCharBox(handle, index, box)
        left, _, right, _ = _upright(style.turns, box.left, box.bottom, box.right, box.top)
        if new_object:
            raw.FPDFText_GetCharOrigin(handle, index, x, y)
            baseline = _upright(style.turns, x.value, y.value, x.value, y.value)[1]
            if span and (abs(baseline - span.baseline) > 0.1 or abs(left - span.right) > 0.15 * style.size):
                span = None
        if char in ACCENTS and place_accent(char, (left + right) / 2, baseline, recent):
            span, space = None, ""
            continue
        if span and max(left - span.right, span.left - right) < _CELL_GAP * style.size:
            span.text += space + char
            span.left, span.right = min(span.left, left), max(span.right, right)
        else:
            span = Span(space + char, left, right, baseline, style.size, style.bold, style.monospace)
            spans[style.turns].append(span)
        recent.append((span, len(span.text) - 1, left, right))
        if len(recent) > 1 and char.isalpha():
            take_accent(recent)
        space = ""
    text_page.close()
    for turns, found in spans.items():
        for span in found:
            # Characters beyond U+FFFF can arrive as surrogate pairs.
            span.text = span.text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            span.text = span.text.replace(USED_ACCENT, "")
        # Text drawn twice over itself imitates bold type or a shadow.
        unique = {(span.text.strip(), round(span.left / 2), round(span.baseline / 2)): span for span in found}
        spans[turns] = [span for span in unique.values() if span.text.strip()]
    return spans


def _style(handle: object, index: int) -> _Style:
    matrix, name = raw.FS_MATRIX(), ctypes.create_string_buffer(128)
    raw.FPDFText_GetMatrix(handle, index, matrix)
    raw.FPDFText_GetFontInfo(handle, index, name, len(name), None)
    font = name.value.decode("latin-1")
    turns = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
    scale = abs(matrix.a * matrix.d - matrix.b * matrix.c) / (math.hypot(matrix.a, matrix.b) or 1)
    return _Style(
        round(turns) % 4 if abs(turns - round(turns)) < 0.12 else None,
        max(round(abs(raw.FPDFText_GetFontSize(handle, index)) * scale, 1), 1.0),
        bool(_BOLD.search(font)),
        bool(_MONOSPACE.search(font)),
    )
