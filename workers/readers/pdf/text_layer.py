"""A page's own text, as lines."""

from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mode

import pypdfium2 as pdfium

from .accents import ACCENTS, USED_ACCENT, Letter, place_accent, take_accent
from .annotations import read_annotations
from .answers import drawn_marks, with_answers
from .directions import in_logical_order, turn_vertical_lines
from .drawing import Drawing, Rect
from .glyphs import Glyph, read_glyphs
from .grids import Grid, find_grids
from .ink import Ink
from .layout import STRUCK, Box, Line, Page, Span
from .visible import without_hidden, without_struck, without_struck_on_scan

_CELL_GAP = 0.9  # of the type size; a wider gap may be a gutter
_MARGIN = 0.1  # of the page


@dataclass
class TextLayer:
    page: Page  # turned so that most text is upright
    grids: list[Grid]
    rules: list[Box]  # placed as the lines are, if those are as shown
    is_as_shown: bool  # neither turned nor mirrored
    is_mirrored: bool
    is_over_scan: bool
    had_hidden: bool
    had_struck: bool


def read_text_layer(page: pdfium.PdfPage, number: int, drawing: Drawing) -> TextLayer:
    glyphs, had_hidden = read_glyphs(page, drawing), False
    shown = page.get_rotation() // 90
    if turns := mode([glyph.style.turns or 0 for glyph in glyphs] or [shown]):
        glyphs, drawing = [glyph.turned(turns) for glyph in glyphs], drawing.turned(turns)
    box = Rect(*page.get_bbox()).turned(turns)
    answers, strikes = read_annotations(page, mode([glyph.style.size for glyph in glyphs] or [10.0]), turns)
    if glyphs:
        ink = Ink(page, turns)
        glyphs, had_hidden = without_hidden(glyphs, drawing, ink)
        glyphs = without_struck(glyphs, [*strikes, *drawing.rules], drawing.strokes)
        answers += drawn_marks([*glyphs, *answers], drawing.marks, ink)
    is_over_scan = 2 * sum(not glyph.is_painted for glyph in glyphs) > len(glyphs)
    if is_over_scan and drawing.pictures:
        glyphs = without_struck_on_scan(glyphs, page, turns)
    glyphs = with_answers(glyphs, answers) if answers else glyphs
    had_struck = any(glyph.text == STRUCK for glyph in glyphs)
    grids = list(find_grids(drawing.rules))
    for place, grid in enumerate(grids):
        for glyph in glyphs:
            if glyph.style.turns == 0 and (cell := grid.cell_at(*glyph.middle)):
                glyph.cell = (place, *cell)
    turn_vertical_lines(glyphs)
    glyphs, is_mirrored = in_logical_order(glyphs, box)
    lines, main = _lines(box, number, _spans(glyphs))
    is_as_shown = turns == shown and not (main or is_mirrored)
    rules = [one.placed_in(box) for one in drawing.rules]
    return TextLayer(lines, grids, rules, is_as_shown, is_mirrored, is_over_scan, had_hidden, had_struck)


def _lines(page: Rect, number: int, spans: dict[int, list[Span]]) -> tuple[Page, int]:
    lengths = Counter({turns: sum(len(span.text) for span in found) for turns, found in spans.items()})
    main = lengths.most_common(1)[0][0]
    x0, y0, x1, y1 = _upright(main, *page)
    result = Page(number, y1 - y0, width=x1 - x0)
    for span in spans.pop(main):
        span.left, span.right, span.baseline = span.left - x0, span.right - x0, span.baseline - y0
        if result.lines and _adjoins(result.lines[-1].spans[-1], span):
            result.lines[-1].spans.append(span)
        else:
            result.lines.append(Line([span], 0, 0, 0, 0))
    result.lines = [Line.of(line.spans) for line in result.lines]
    for turns, found in spans.items():
        _, low, _, high = _upright(turns, *page)
        margin = _MARGIN * (high - low)
        inside = [span.text for span in found if low + margin < span.baseline < high - margin]
        result.sideways = " ".join([*result.sideways.split(), *inside])
    return result, main


def _adjoins(before: Span, span: Span) -> bool:
    size = max(before.size, span.size)
    gap = max(span.left - before.right, before.left - span.right)
    is_level = abs(span.baseline - before.baseline) < 0.65 * size
    return is_level and gap < _CELL_GAP * size and span.cell == before.cell


def _upright(turns: int, left: float, bottom: float, right: float, top: float) -> tuple[float, ...]:
    """Left, top, right and bottom, with y downwards."""
    if turns:
        left, bottom, right, top = Rect(left, bottom, right, top).turned(turns)
    return left, -top, right, -bottom


def _spans(glyphs: Sequence[Glyph]) -> dict[int, list[Span]]:
    """By direction, in the order of drawing. Slanted text is a watermark and is left out."""
    spans: dict[int, list[Span]] = {turns: [] for turns in range(4)}
    recent: deque[Letter] = deque(maxlen=120)
    span: Span | None = None
    last: Glyph | None = None
    for glyph in glyphs:
        char, style = glyph.text, glyph.style
        if style.turns is None:
            continue
        left, _, right, _ = _upright(style.turns, *glyph.box)
        baseline = _upright(style.turns, *glyph.origin, *glyph.origin)[1]
        if span and last and (glyph.owner != last.owner or glyph.cell != last.cell or not glyph.owner):
            has_moved = abs(baseline - span.baseline) > 0.1 or abs(left - span.right) > 0.15 * style.size
            span = None if has_moved or (style, glyph.cell) != (last.style, last.cell) else span
        last = glyph
        if char in ACCENTS and place_accent(char, (left + right) / 2, baseline, recent):
            span = None
            continue
        if span and max(left - span.right, span.left - right) < _CELL_GAP * style.size:
            span.text += glyph.space + char
            span.left, span.right = min(span.left, left), max(span.right, right)
        else:
            span = Span(
                glyph.space + char, left, right, baseline, style.size, style.bold, style.monospace, glyph.cell
            )
            spans[style.turns].append(span)
        recent.append((span, len(span.text) - 1, left, right))
        if len(recent) > 1 and char.isalpha():
            take_accent(recent)
    for turns, found in spans.items():
        for span in found:
            # Characters beyond U+FFFF can arrive as surrogate pairs.
            span.text = span.text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            span.text = span.text.replace(USED_ACCENT, "")
        # Text drawn twice over itself imitates bold type or a shadow.
        unique = {(span.text.strip(), round(span.left / 2), round(span.baseline / 2)): span for span in found}
        spans[turns] = [span for span in unique.values() if span.text.strip()]
    return spans
