"""Which of a page's glyphs a reader sees as live text."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress, groupby

import pypdfium2 as pdfium

from .drawing import Drawing, Rect
from .glyphs import SHAPED, Glyph
from .ink import Ink
from .layout import STRUCK
from .ocr import render
from .strikes import struck_out

BLACKED_OUT = "█"

_LATIN = "\u0250"  # PDFium has its own fonts for what is below this
_SCAN = 0.5  # of the page, under one picture
_SMALLEST_INK = 0.8  # points
_WIDEST_DOT_GAP = 3
_MOST_RULES = 5_000  # a page with more is a drawing


class Rows:
    """Upright glyphs by the height of their baseline."""

    def __init__(self, glyphs: Sequence[Glyph]) -> None:
        self._glyphs = sorted((one for one in glyphs if one.style.turns == 0), key=lambda one: one.origin[1])
        self._heights = [one.origin[1] for one in self._glyphs]

    def between(self, low: float, high: float) -> list[Glyph]:
        return self._glyphs[bisect_left(self._heights, low) : bisect_right(self._heights, high)]


def without_hidden(glyphs: list[Glyph], drawing: Drawing, ink: Ink) -> tuple[list[Glyph], bool]:
    """The glyphs that are seen, with a black bar for those under one, and whether any are not."""
    blank = ink.are_blank([glyph.ink for glyph in glyphs])
    area = _SCAN * ink.page.width * ink.page.height
    scan_place = max((place for place, one in drawing.pictures if one.width * one.height > area), default=-1)
    covered = _covered(glyphs, drawing) | _behind_other_text(glyphs)
    # A scan's text layer is only roughly over its words, so it is judged by whole lines.
    lines = [(glyph.style.turns, round(glyph.origin[1] / 4)) for glyph in glyphs]
    lengths, blanks = Counter(lines), Counter(compress(lines, blank))

    def is_hidden(index: int) -> bool:
        glyph = glyphs[index]
        if (
            not ink.page.holds(*glyph.middle)
            or id(glyph) in covered
            or (blank[index] and ink.is_dark(glyph.ink))
        ):
            return True
        if not glyph.is_painted or drawing.order.get(glyph.owner, scan_place) < scan_place:
            return blanks[lines[index]] > 0.8 * lengths[lines[index]]
        is_speck = glyph.style.size <= 1 and 0 < glyph.ink.height < _SMALLEST_INK
        return is_speck or (blank[index] and (glyph.has_font or glyph.text < _LATIN))

    kept: list[Glyph] = []
    had_hidden = False
    for hides, indexes in groupby(range(len(glyphs)), is_hidden):
        first, *rest = run = [glyphs[index] for index in indexes]
        # One faint letter of a word is a flaw in the drawing.
        is_flaw = not (rest or first.space or first.text.isdigit() or id(first) in covered)
        if not hides or (is_flaw and ink.page.holds(*first.middle)):
            kept += [replace(first, owner=b"") if had_hidden else first, *rest]  # a gap then parts them
        else:
            had_hidden |= any(glyph.text.isalnum() for glyph in run)
            barred = (one for one in run if ink.is_dark(one.ink) and _stands_out(one, ink))
            kept += (replace(one, text=BLACKED_OUT) for one in barred)
    return kept, had_hidden


def _behind_other_text(glyphs: list[Glyph]) -> set[int]:
    """Unpainted, where the ink is that of painted text."""
    rows, behind = Rows([glyph for glyph in glyphs if glyph.is_painted]), set[int]()
    for (is_painted, _), members in groupby(glyphs, lambda glyph: (glyph.is_painted, glyph.origin[1])):
        if not is_painted:
            line = list(members)
            near = rows.between(line[0].box.bottom - line[0].style.size / 2, line[0].box.top)
            if any(line[0].box.left < one.middle[0] < line[-1].box.right for one in near):
                behind.update(map(id, line))
    return behind


def _stands_out(glyph: Glyph, ink: Ink) -> bool:
    """Whether the dark around it is a bar, and not the page's colour."""
    return not ink.is_dark(glyph.ink._replace(top=glyph.ink.top + 8 * glyph.style.size))


def _covered(glyphs: list[Glyph], drawing: Drawing) -> set[int]:
    """Under a box that was drawn later. New text on that box would otherwise vouch for the old."""
    rows, first = Rows(glyphs), min(drawing.order.values(), default=0)
    return {
        id(glyph)
        for place, box in drawing.covers[:_MOST_RULES]
        if place > first
        for glyph in rows.between(box.bottom - 2, box.top)
        if drawing.order.get(glyph.owner, place) < place and box.holds(*glyph.middle)
    }


def without_struck(glyphs: list[Glyph], rules: Sequence[Rect], strokes: Sequence[Rect]) -> list[Glyph]:
    rows, struck = Rows(glyphs), set[int]()
    for rule in [*rules[:_MOST_RULES], *_dotted_lines(strokes[:_MOST_RULES])]:
        height = (rule.top + rule.bottom) / 2
        crossed = [
            glyph
            for glyph in (rows.between(height - 30, height) if rule.width > rule.height else ())
            if rule.left < glyph.middle[0] < rule.right
            and 0.12 < (height - glyph.origin[1]) / glyph.style.size < 0.6
        ]
        # A chart's or a table's line goes on past the words.
        if sum(glyph.box.width for glyph in crossed) > 0.55 * rule.width:
            struck.update(map(id, crossed))
    return [replace(glyph, text=STRUCK) if id(glyph) in struck else glyph for glyph in glyphs]


def without_struck_on_scan(glyphs: list[Glyph], page: pdfium.PdfPage, turns: int) -> list[Glyph]:
    """For the text that a scanner laid over its picture, which has struck-out words like any others."""
    if SHAPED.search("".join(glyph.text for glyph in glyphs)):
        return glyphs
    image, dpi = render(page, rotation=(90 * turns - page.get_rotation()) % 360)
    struck, box = struck_out(image), Rect(*page.get_bbox()).turned(turns)

    def is_struck(glyph: Glyph) -> bool:
        x, y = glyph.middle[0] - box.left, box.top - glyph.origin[1] - 0.3 * glyph.style.size
        row, column = int(y * dpi / 72), int(x * dpi / 72)
        return 0 <= row < len(struck) and 0 <= column < struck.shape[1] and bool(struck[row, column])

    return [replace(glyph, text=STRUCK) if is_struck(glyph) else glyph for glyph in glyphs]


def _dotted_lines(strokes: Sequence[Rect]) -> list[Rect]:
    lines: list[Rect] = []
    for stroke in sorted(strokes, key=lambda one: (round(one.top + one.bottom), one.left)):
        if lines and lines[-1].grown(_WIDEST_DOT_GAP).holds(stroke.left, stroke.top):
            lines[-1] = lines[-1].union(stroke)
        else:
            lines.append(stroke)
    return [line for line in lines if line.width > 2 * max(line.height, 2)]
