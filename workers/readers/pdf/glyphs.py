"""A page's characters, from PDFium. liteparse's text items will not do: they fuse note marks with numbers."""

import ctypes
import math
import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from workers.readers.characters import in_font, symbol_table

from .drawing import Drawing, Rect, bounds

_BOLD = re.compile(r"bold|black|heavy|demi|-medi$|-medi[a-z]*ital|cmbx|sfbx|\.b$", re.IGNORECASE)
_MONOSPACE = re.compile(r"mono(?!type)|courier|consol|menlo|cmtt|sftt|nimbusmon|ergothic", re.IGNORECASE)
_LINE_END_HYPHEN = 2  # PDFium's code for it
# Right-to-left, Indic and South-East Asian scripts, whose glyphs are not their letters in order.
SHAPED = re.compile("[\u0590-\u109f\u1780-\u17ff\ufb1d-\ufdff\ufe70-\ufefc]")


class Style(NamedTuple):
    turns: int | None  # quarter turns anticlockwise; None for a slant
    size: float
    bold: bool
    monospace: bool


@dataclass(slots=True)
class Glyph:
    text: str
    space: str  # before it
    box: Rect  # as high as its line
    ink: Rect
    origin: tuple[float, float]  # of its text object
    style: Style
    owner: bytes = b""  # its text object; none for what the reader adds
    is_painted: bool = True
    has_font: bool = True  # if not, this machine may be unable to draw it
    cell: tuple[int, int, int] | None = None  # table, row and column

    @property
    def middle(self) -> tuple[float, float]:
        return (self.box.left + self.box.right) / 2, (self.ink.bottom + self.ink.top) / 2

    def turned(self, turns: int) -> "Glyph":
        x, y, _, _ = Rect(*self.origin, *self.origin).turned(turns)
        style = self.style._replace(
            turns=None if self.style.turns is None else (self.style.turns - turns) % 4
        )
        return replace(
            self, box=self.box.turned(turns), ink=self.ink.turned(turns), origin=(x, y), style=style
        )


def added(text: str, box: Rect, baseline: float, size: float) -> Glyph:
    """Text for what is on the page in another form, such as a drawn bullet or a form's answer."""
    return Glyph(text, " ", box, box, (box.left, baseline), Style(0, size, False, False))


def read_glyphs(page: pdfium.PdfPage, drawing: Drawing) -> list[Glyph]:
    """In the order of drawing."""
    with closing(page.get_textpage()) as text_page:
        glyphs = list(_glyphs(text_page.raw, text_page.count_chars()))
    return list(_syllables(glyphs, drawing)) if SHAPED.search("".join(one.text for one in glyphs)) else glyphs


def _glyphs(handle: Any, count: int) -> Iterator[Glyph]:
    box, x, y = raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    left, right, bottom, top = (ctypes.c_double() for _ in range(4))
    owner, space = None, ""
    for index in range(count):
        code = raw.FPDFText_GetUnicode(handle, index)
        char = "-" if code in (_LINE_END_HYPHEN, 0xAD) else chr(code) if 0 < code < 0x110000 else "\ufffd"
        if char.isspace():
            space = " " if char not in "\r\n" else space
            continue
        drawn = raw.FPDFText_GetTextObject(handle, index)
        if (source := bytes(drawn)) != owner:
            owner, (style, font), is_painted = source, _style(handle, index), _is_painted(drawn)
            has_font = raw.FPDFFont_GetIsEmbedded(raw.FPDFTextObj_GetFont(drawn)) > 0
            raw.FPDFText_GetCharOrigin(handle, index, x, y)
            origin = (x.value, y.value)
            letters = symbol_table(font.replace("OpenSymbol", "Symbol"))  # LibreOffice's stand-in for it
        raw.FPDFText_GetLooseCharBox(handle, index, box)
        raw.FPDFText_GetCharBox(handle, index, left, right, bottom, top)
        loose = Rect(box.left, box.bottom, box.right, box.top)
        ink = Rect(left.value, bottom.value, right.value, top.value)
        # Only a letter or a private code can be a symbol font's own. Anything else has been mapped already.
        if letters and char.isascii() and char.isalpha():
            char = char.translate(letters)
        elif code >= 0xF000:
            char = in_font(char, font)
        yield Glyph(char, space, loose, ink, origin, style, source, is_painted, has_font)
        space = ""


def _syllables(glyphs: list[Glyph], drawing: Drawing) -> Iterator[Glyph]:
    """One glyph for each syllable that the file spells out. PDFium repeats it, with part of its box."""
    marks: dict[bytes, tuple[bytes, str]] = {}
    boxes: dict[bytes, Rect] = {}
    for drawn, outer in drawing.texts:
        if stated := _actual_text(drawn):
            marks[bytes(drawn)], box = stated, bounds(drawn, outer)
            boxes[stated[0]] = box.union(boxes.get(stated[0], box))
    for glyph in glyphs:
        if glyph.owner not in marks:
            yield glyph
        elif whole := boxes.pop(marks[glyph.owner][0], None):
            box = whole._replace(left=min(whole.left, glyph.origin[0]))
            yield replace(glyph, text=marks[glyph.owner][1], box=box, ink=whole)


def _actual_text(drawn: Any) -> tuple[bytes, str] | None:
    """Its mark and the text, if it has any."""
    for index in range(raw.FPDFPageObj_CountMarks(drawn)):
        mark, length = raw.FPDFPageObj_GetMark(drawn, index), ctypes.c_ulong()
        content = (ctypes.c_ubyte * 128)()
        raw.FPDFPageObjMark_GetParamBlobValue(mark, b"ActualText", content, len(content), length)
        if (stated := bytes(content[: length.value])).startswith(b"\xfe\xff"):
            return bytes(mark), stated.decode("utf-16", "replace")
    return None


def _is_painted(drawn: Any) -> bool:
    mode = raw.FPDFTextObj_GetTextRenderMode(drawn)
    *colour, alpha = (ctypes.c_uint(255) for _ in range(4))
    raw.FPDFPageObj_GetFillColor(drawn, *colour, alpha)
    return mode != raw.FPDF_TEXTRENDERMODE_INVISIBLE and (
        alpha.value > 0 or mode != raw.FPDF_TEXTRENDERMODE_FILL
    )


def _style(handle: object, index: int) -> tuple[Style, str]:
    matrix, name = raw.FS_MATRIX(), ctypes.create_string_buffer(128)
    raw.FPDFText_GetMatrix(handle, index, matrix)
    raw.FPDFText_GetFontInfo(handle, index, name, len(name), None)
    font = name.value.decode("latin-1")
    turns = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
    scale = abs(matrix.a * matrix.d - matrix.b * matrix.c) / (math.hypot(matrix.a, matrix.b) or 1)
    style = Style(
        round(turns) % 4 if abs(turns - round(turns)) < 0.12 else None,
        max(round(abs(raw.FPDFText_GetFontSize(handle, index)) * scale, 1), 1.0),
        bool(_BOLD.search(font)),
        bool(_MONOSPACE.search(font)),
    )
    return style, font
