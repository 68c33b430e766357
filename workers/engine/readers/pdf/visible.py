"""Which of a page's glyphs a reader sees as live text, and which drawn shapes read as text."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from workers.engine.text.boxes import TICKED

from .drawing import Drawing, Rect
from .glyphs import Glyph, added
from .ink import Ink
from .layout import STRUCK

BLACKED_OUT = "█"

_LATIN = "\u0250"  # PDFium has its own fonts for what is below this
_SCAN = 0.5  # of the page, under one picture
_SMALLEST_INK = 0.8  # points
_SMALLEST_BOX = 0.62  # of the type size. Bullets are smaller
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
    is_scan = any(
        one.width * one.height > _SCAN * ink.page.width * ink.page.height for one in drawing.pictures
    )
    is_layer = 2 * sum(not glyph.is_painted for glyph in glyphs) > len(glyphs)
    covered = _covered(glyphs, drawing)
    # A scan's text layer is only roughly over its words, so it is judged by whole lines.
    lines = [(glyph.style.turns, round(glyph.origin[1] / 4)) for glyph in glyphs]
    lengths, blanks = (
        Counter(lines),
        Counter(line for line, is_blank in zip(lines, blank, strict=True) if is_blank),
    )

    def is_hidden(index: int) -> bool:
        glyph = glyphs[index]
        if not ink.page.holds(*glyph.middle) or id(glyph) in covered:
            return True
        if not (glyph.is_painted or is_layer or any(one.holds(*glyph.middle) for one in drawing.pictures)):
            return True
        if blank[index] and ink.is_dark(glyph.ink):
            return True
        if is_scan or not glyph.is_painted:
            return blanks[lines[index]] > 0.8 * lengths[lines[index]]
        is_speck = glyph.style.size <= 1 and 0 < glyph.ink.height < _SMALLEST_INK
        return is_speck or (blank[index] and (glyph.has_font or glyph.text < _LATIN))

    kept: list[Glyph] = []
    had_hidden = False
    for hides, indexes in groupby(range(len(glyphs)), is_hidden):
        run = [glyphs[index] for index in indexes]
        # One faint letter of a word is a flaw in the drawing.
        is_flaw = len(run) == 1 and ink.page.holds(*run[0].middle) and not run[0].space and run[0].is_painted
        if not hides or (is_flaw and id(run[0]) not in covered):
            kept += [
                replace(run[0], owner=b"") if had_hidden else run[0],
                *run[1:],
            ]  # so that a gap parts them
        else:
            had_hidden |= any(glyph.text.isalnum() for glyph in run)
            kept += (
                replace(one, text=BLACKED_OUT)
                for one in run
                if ink.is_dark(one.ink) and _stands_out(one, ink)
            )
    return kept, had_hidden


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


def without_struck(glyphs: list[Glyph], rules: Sequence[Rect]) -> list[Glyph]:
    rows, struck = Rows(glyphs), set[int]()
    for rule in rules[:_MOST_RULES]:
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


def drawn_marks(glyphs: list[Glyph], marks: Sequence[Rect], ink: Ink) -> Iterator[Glyph]:
    """Bullets and check boxes that are shapes. An empty square is a box only if another one is ticked."""
    rows, taken = Rows(glyphs), list[Rect]()
    for mark in sorted(marks[:_MOST_RULES], key=lambda one: -one.width):
        line = [
            one
            for one in rows.between(mark.bottom - 12, mark.top)
            if one.box.bottom < mark.top and one.box.top > mark.bottom + mark.height / 2
        ]
        gaps = [
            (max(one.box.left - mark.right, mark.left - one.box.right), place)
            for place, one in enumerate(line)
        ]
        centre = ((mark.left + mark.right) / 2, (mark.top + mark.bottom) / 2)
        if not gaps or any(other.holds(*centre) for other in taken[-50:]):
            continue
        gap, nearest = min(gaps)[0], line[min(gaps)[1]]
        size, baseline = nearest.style.size, nearest.origin[1]
        if (
            not -0.1 * size < gap < 2.5 * size
            or mark.width < 0.15 * size
            or not ink.has_contrast(mark.grown(1))
        ):
            continue
        inside = mark.grown(-0.27 * mark.width)
        if mark.width >= _SMALLEST_BOX * size and not ink.is_dark(inside):
            text = TICKED if ink.has_contrast(inside) else "□"
        elif nearest.box.left > mark.right and not any(
            0 < mark.left - one.box.left < 2 * size for one in line
        ):
            text = "•"
        else:
            continue
        taken.append(mark)
        yield added(text, mark, baseline, size)
