"""Bullets and check boxes that are drawn, and where they and a form's answers stand in their lines."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import takewhile

from workers.engine.text.boxes import TICKED, UNTICKED

from .drawing import Rect
from .glyphs import Glyph, added
from .ink import Ink
from .layout import STRUCK
from .visible import Rows

_SMALLEST_BOX = 0.62  # of the type size. Bullets are smaller
_MOST_MARKS = 400  # a page with more is a chart
_TYPED_TICKS = "Xx✓✔✗✘×"


def drawn_marks(glyphs: list[Glyph], marks: Sequence[Rect], ink: Ink) -> Iterator[Glyph]:
    rows, taken = Rows(glyphs), list[Rect]()
    marks = sorted(marks, key=lambda one: -one.width)[:_MOST_MARKS]
    insides = {mark: mark.grown(-0.27 * mark.width) for mark in marks}
    hollow = {
        round(mark.width)
        for mark in marks
        if not (ink.has_contrast(insides[mark]) or ink.is_dark(insides[mark]))
    }
    for mark in marks:
        middle = (mark.top + mark.bottom) / 2
        line = [
            one
            for one in rows.between(mark.bottom - 12, mark.top)
            if one.box.bottom < mark.top and one.box.top > middle and not _is_typed_tick(one, mark)
        ]
        if not line or any(other.holds((mark.left + mark.right) / 2, middle) for other in taken):
            continue
        nearest = min(line, key=lambda one: _gap(one.box, mark))
        gap, size = _gap(nearest.box, mark), nearest.style.size
        if gap < -0.1 * size or mark.width < 0.15 * size or not ink.has_contrast(mark.grown(1)):
            continue
        is_filled = ink.is_dark(insides[mark])
        # A filled square among empty ones is a tick. Far from any text, a lone square is an ornament.
        is_box = round(mark.width) in hollow if is_filled or gap > 2.5 * size else True
        opens_line = nearest.box.left > mark.right and not any(
            0 < mark.left - one.box.left < 2 * size for one in line
        )
        if mark.width >= _SMALLEST_BOX * size and is_box:
            text = TICKED if is_filled or ink.has_contrast(insides[mark]) else UNTICKED
        elif opens_line and gap < 2.5 * size:
            text = "•"
        else:
            continue
        taken.append(mark)
        yield added(text, mark, nearest.origin[1], size)


def _gap(one: Rect, other: Rect) -> float:
    return max(one.left - other.right, other.left - one.right)


def _is_typed_tick(glyph: Glyph, box: Rect) -> bool:
    return glyph.text in _TYPED_TICKS and box.holds(*glyph.middle)


def with_answers(glyphs: list[Glyph], answers: Sequence[Glyph]) -> list[Glyph]:
    """Puts each among the glyphs of its line, in place of the blank that it was typed on."""
    rows, dropped = Rows(glyphs), set[int]()
    before: dict[int, list[Glyph]] = defaultdict(list)
    after: dict[int, list[Glyph]] = defaultdict(list)
    for answer in sorted(answers, key=lambda one: one.box.left):
        size, (_, baseline), box = answer.style.size, answer.origin, answer.box
        line = sorted(
            rows.between(baseline - 0.55 * size, baseline + 0.55 * size), key=lambda one: one.box.left
        )
        place = sum(one.middle[0] <= box.left for one in line)
        place += len(list(takewhile(lambda one: one.text == STRUCK, line[place:])))
        previous, following = line[:place][-1:], line[place:]
        blank = list(takewhile(partial(_is_blank, answer), following))
        dropped.update(map(id, blank))
        answer.origin = (box.left, line[0].origin[1] if line else baseline)
        if (label := following[len(blank) :][:1]) and label[0].box.left - box.right < 3 * size:
            label[0].space, answer.box = " ", box._replace(right=label[0].box.left)
            before[id(label[0])].append(answer)
        elif (
            previous and answer.text in (TICKED, UNTICKED) and not (label or after[id(previous[0])])
        ):  # at its line's far end
            answer.box = box._replace(left=previous[0].box.right, right=previous[0].box.right + size)
            after[id(previous[0])].append(answer)
        else:
            after[0].append(answer)
    placed = (one for glyph in glyphs for one in (*before[id(glyph)], glyph, *after[id(glyph)]))
    return [one for one in placed if id(one) not in dropped] + after[0]


def _is_blank(answer: Glyph, glyph: Glyph) -> bool:
    is_under = glyph.middle[0] <= answer.box.right
    return glyph.text == "_" or (is_under and glyph.text in f".…☐□{_TYPED_TICKS * (answer.text == TICKED)}")
