"""What a page draws besides text. Boxes here are in the PDF's own space, with y upwards."""

import ctypes
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

_THICKEST_RULE = 3.0  # points
_THICKEST_STROKE = 6.0
_LARGEST_MARK = 20.0
_MOST_SEGMENTS = 2_000  # a path with more is a map or a chart
_DEEPEST_FORM = 15


class Rect(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    def grown(self, by: float) -> "Rect":
        return Rect(self.left - by, self.bottom - by, self.right + by, self.top + by)

    def turned(self, turns: int) -> "Rect":
        """Clockwise, by quarter turns."""
        return Rect(self.bottom, -self.right, self.top, -self.left).turned(turns - 1) if turns else self

    def union(self, other: "Rect") -> "Rect":
        return Rect(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))

    def within(self, other: "Rect") -> "Rect":
        return Rect(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def touches(self, other: "Rect") -> bool:
        shared = self.within(other)
        return min(shared.width, shared.height) >= 0

    def placed_in(self, page: "Rect") -> tuple[float, float, float, float]:
        """Left, top, right and bottom, from the page's top left corner."""
        return self.left - page.left, page.top - self.top, self.right - page.left, page.top - self.bottom

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.bottom <= y <= self.top


@dataclass
class Drawing:
    rules: list[Rect] = field(default_factory=list)  # thin straight lines, across or down
    strokes: list[Rect] = field(default_factory=list)  # other thin shapes: dots, waves and slanted lines
    marks: list[Rect] = field(default_factory=list)  # small shapes, such as bullets and check boxes
    covers: list[tuple[int, Rect]] = field(default_factory=list)  # opaque boxes, with their place in `order`
    pictures: list[tuple[int, Rect]] = field(default_factory=list)
    texts: list[tuple[Any, pdfium.PdfMatrix]] = field(default_factory=list)  # with their form's matrix
    order: dict[bytes, int] = field(default_factory=dict)  # of each text object, among all that is drawn
    shapes: int = 0

    def turned(self, turns: int) -> "Drawing":
        rules, strokes, marks = (
            [box.turned(turns) for box in one] for one in (self.rules, self.strokes, self.marks)
        )
        covers, pictures = (
            [(at, box.turned(turns)) for at, box in one] for one in (self.covers, self.pictures)
        )
        return Drawing(rules, strokes, marks, covers, pictures, self.texts, self.order, self.shapes)


def read_drawing(page: pdfium.PdfPage) -> Drawing:
    drawing = Drawing()
    objects = (raw.FPDFPage_GetObject(page, index) for index in range(raw.FPDFPage_CountObjects(page)))
    for place, (drawn, kind, outer) in enumerate(_flattened(objects, pdfium.PdfMatrix(), 0)):
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            drawing.order[bytes(drawn)] = place
            drawing.texts.append((drawn, outer))
        elif kind == raw.FPDF_PAGEOBJ_IMAGE:
            drawing.pictures.append((place, bounds(drawn, outer)))
        elif kind == raw.FPDF_PAGEOBJ_PATH:
            drawing.shapes += 1
            _add_path(drawing, drawn, outer, place)
    return drawing


def _flattened(
    objects: Iterator[Any], outer: pdfium.PdfMatrix, depth: int
) -> Iterator[tuple[Any, int, pdfium.PdfMatrix]]:
    for drawn in objects:
        kind = raw.FPDFPageObj_GetType(drawn)
        if kind != raw.FPDF_PAGEOBJ_FORM:
            yield drawn, kind, outer
        elif depth < _DEEPEST_FORM:
            inner = (
                raw.FPDFFormObj_GetObject(drawn, at) for at in range(raw.FPDFFormObj_CountObjects(drawn))
            )
            yield from _flattened(inner, _matrix(drawn).multiply(outer), depth + 1)


def _matrix(drawn: Any) -> pdfium.PdfMatrix:
    raw.FPDFPageObj_GetMatrix(drawn, matrix := raw.FS_MATRIX())
    return pdfium.PdfMatrix.from_raw(matrix)


def bounds(drawn: Any, outer: pdfium.PdfMatrix) -> Rect:
    sides = [ctypes.c_float() for _ in range(4)]
    raw.FPDFPageObj_GetBounds(drawn, *sides)
    return Rect(*outer.on_rect(*(side.value for side in sides)))


def _add_path(drawing: Drawing, path: Any, outer: pdfium.PdfMatrix, place: int) -> None:
    if (count := raw.FPDFPath_CountSegments(path)) > _MOST_SEGMENTS:
        return
    fill, is_stroked = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(path, fill, is_stroked)
    for points, is_curved in _outlines(path, count, _matrix(path).multiply(outer)):
        box = _around(points)
        sides = [_around(pair) for pair in pairwise(points)]
        is_square_cornered = not is_curved and all(min(side.width, side.height) < 0.5 for side in sides)
        thickness = min(box.width, box.height)
        is_mark = (
            max(box.width, box.height) <= _LARGEST_MARK and 0.7 * box.width < box.height < 1.4 * box.width
        )
        if is_mark:
            drawing.marks.append(box)
        if is_square_cornered and thickness <= _THICKEST_RULE and not is_mark:
            drawing.rules.append(box)
        elif thickness <= (_THICKEST_RULE if is_mark else _THICKEST_STROKE):
            drawing.strokes.append(box)
        elif not is_mark:
            drawing.rules += sides if is_stroked.value and is_square_cornered else []
            is_rounded_bar = is_curved and box.height < min(_LARGEST_MARK, box.width / 2)
            is_solid = len(points) == count and (is_rounded_bar or (is_square_cornered and count <= 6))
            if fill.value and is_solid and _hides_what_is_under(path, outer):
                drawing.covers.append((place, box))


def _outlines(
    path: Any, count: int, matrix: pdfium.PdfMatrix
) -> Iterator[tuple[list[tuple[float, float]], bool]]:
    """The points of each separate stroke, and whether it has a curve."""
    points: list[tuple[float, float]] = []
    x, y, is_curved = ctypes.c_float(), ctypes.c_float(), False
    for index in range(count):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        kind = raw.FPDFPathSegment_GetType(segment)
        if kind == raw.FPDF_SEGMENT_MOVETO and points:
            yield points, is_curved
            points, is_curved = [], False
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        points.append(matrix.on_point(x.value, y.value))
        is_curved |= kind == raw.FPDF_SEGMENT_BEZIERTO
    if points:
        yield points, is_curved


def _around(points: Any) -> Rect:
    xs, ys = zip(*points, strict=True)
    return Rect(min(xs), min(ys), max(xs), max(ys))


def _hides_what_is_under(path: Any, outer: pdfium.PdfMatrix) -> bool:
    """A highlight does not. A clipped box, or one in a form is judged by its ink."""
    if raw.FPDFPageObj_HasTransparency(path) or outer != pdfium.PdfMatrix():
        return False
    clip = raw.FPDFPageObj_GetClipPath(path)
    return not clip or raw.FPDFClipPath_CountPaths(clip) < 1
