"""What is typed, ticked or struck out on top of a page: a form's answers, and a reviewer's marks."""

import ctypes
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from workers.engine.text.boxes import TICKED, UNTICKED

from .drawing import Rect
from .glyphs import Glyph, added

_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
_BOXES = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_CHOICES = (raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)
_PASSWORD = 1 << 13
_LETTER_WIDTH = 0.5  # of the type size


def read_annotations(page: pdfium.PdfPage, size: float, turns: int) -> tuple[list[Glyph], list[Rect]]:
    """Text at this type size, and the lines that strike text out."""
    glyphs: list[Glyph] = []
    strikes: list[Rect] = []
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        note = raw.FPDFPage_GetAnnot(page, index)
        kind = None if raw.FPDFAnnot_GetFlags(note) & _UNSEEN else raw.FPDFAnnot_GetSubtype(note)
        raw.FPDFAnnot_GetRect(note, stated := raw.FS_RECTF())
        (left, right), (bottom, top) = (
            sorted((stated.left, stated.right)),
            sorted((stated.bottom, stated.top)),
        )
        box = Rect(left, bottom, right, top).turned(turns)
        if kind == raw.FPDF_ANNOT_STRIKEOUT:
            strikes += [_through(line.turned(turns)) for line in _lines(note)] or [_through(box)]
        elif kind in (raw.FPDF_ANNOT_INK, raw.FPDF_ANNOT_LINE) and box.height < min(box.width, 1.5 * size):
            strikes.append(_through(box))
        elif kind == raw.FPDF_ANNOT_CARET:  # it marks where its text is to be inserted
            middle = (box.left + box.right) / 2
            place = Rect(middle, box.bottom, middle + 0.1, box.bottom + size)
            glyphs += _placed(_string(partial(raw.FPDFAnnot_GetStringValue, note, b"Contents")), place, size)
        elif kind == raw.FPDF_ANNOT_FREETEXT:
            glyphs += _placed(_string(partial(raw.FPDFAnnot_GetStringValue, note, b"Contents")), box, size)
        elif kind == raw.FPDF_ANNOT_WIDGET and page.formenv:
            glyphs += _placed(_answer(page.formenv, note), box, size)
        raw.FPDFPage_CloseAnnot(note)
    return glyphs, strikes


def _answer(form: Any, field: Any) -> str:
    kind = raw.FPDFAnnot_GetFormFieldType(form, field)
    if kind in _BOXES:
        state = _string(partial(raw.FPDFAnnot_GetStringValue, field, b"AS"))
        return TICKED if (state != "Off" if state else raw.FPDFAnnot_IsChecked(form, field)) else UNTICKED
    if kind in _CHOICES:  # the value may be a code for what is shown
        options = range(raw.FPDFAnnot_GetOptionCount(form, field))
        chosen = [at for at in options if raw.FPDFAnnot_IsOptionSelected(form, field, at)]
        if chosen:
            return ", ".join(_string(partial(raw.FPDFAnnot_GetOptionLabel, form, field, at)) for at in chosen)
    elif kind != raw.FPDF_FORMFIELD_TEXTFIELD or raw.FPDFAnnot_GetFormFieldFlags(form, field) & _PASSWORD:
        return ""
    return _string(partial(raw.FPDFAnnot_GetFormFieldValue, form, field))


def _string(get: Callable[[Any, int], int]) -> str:
    buffer = (ctypes.c_ushort * (get(None, 0) // 2 + 1))()
    get(buffer, ctypes.sizeof(buffer))
    return bytes(buffer).decode("utf-16-le", "replace").rstrip("\0")


def _placed(text: str, box: Rect, size: float) -> Iterator[Glyph]:
    if text := " ".join(text.split()):
        baseline = box.top - size if box.height > 2.5 * size else (box.top + box.bottom) / 2 - 0.3 * size
        right = min(box.right, box.left + max(len(text) * _LETTER_WIDTH, 1) * size)
        yield added(text, Rect(box.left, baseline, right, baseline + 0.7 * size), baseline, size)


def _lines(note: Any) -> Iterator[Rect]:
    for index in range(raw.FPDFAnnot_CountAttachmentPoints(note)):
        raw.FPDFAnnot_GetAttachmentPoints(note, index, corners := raw.FS_QUADPOINTSF())
        xs, ys = ([getattr(corners, f"{axis}{at}") for at in range(1, 5)] for axis in "xy")
        yield Rect(min(xs), min(ys), max(xs), max(ys))


def _through(line: Rect) -> Rect:
    middle = line.bottom + 0.45 * line.height
    return line._replace(bottom=middle, top=middle)
