"""Scripts that run from right to left or from top to bottom, laid out so that they read like any other."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from summaries.core.words import WIDE

from .drawing import Rect
from .glyphs import SHAPED, Glyph

RIGHT_TO_LEFT = re.compile("[\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")

_PRESENTATION_FORM = re.compile("[\ufb1d-\ufdff\ufe10-\ufe18\ufe31-\ufe48\ufe70-\ufefc]")
_UPRIGHT_MARKS = str.maketrans("︐︕︖︵︶", "，！？（）")
_THAI_TONE_FIRST = re.compile("([\u0e48-\u0e4c])([\u0e31\u0e34-\u0e3a])")
_WORD_GAP = 0.17  # of the type size
_COLUMN_GAP = 2.0
_SHORTEST_ROW = 4  # glyphs. Fewer stand side by side within a vertical line, as in "12"


def is_right_to_left(text: str) -> bool:
    return 2 * len(RIGHT_TO_LEFT.findall(text)) > sum(map(str.isalpha, text))


def turn_vertical_lines(glyphs: list[Glyph]) -> None:
    """Gives upright glyphs that run down the page the direction of text that is turned clockwise."""
    wide = [glyph for glyph in glyphs if glyph.style.turns == 0 and WIDE.match(glyph.text)]
    if 2 * sum(_is_under(*pair) for pair in pairwise(wide)) <= len(wide):
        return
    for _, beside in groupby(glyphs, lambda glyph: (glyph.style.turns, glyph.origin[1])):
        row = list(beside)
        is_across = (
            len(row) >= _SHORTEST_ROW and abs(row[-1].middle[0] - row[0].middle[0]) > row[0].style.size
        )
        for glyph in row if row[0].style.turns == 0 and not is_across else ():
            size, middle = glyph.style.size, (glyph.box.top + glyph.box.bottom) / 2
            glyph.box = Rect(glyph.box.left, middle - size / 2, glyph.box.right, middle + size / 2)
            glyph.style, glyph.space = glyph.style._replace(turns=3), ""
            glyph.text = _plain(glyph.text.translate(_UPRIGHT_MARKS))


def _is_under(glyph: Glyph, following: Glyph) -> bool:
    across, down = (
        (one - other) / glyph.style.size for one, other in zip(glyph.middle, following.middle, strict=True)
    )
    return abs(across) < 0.5 and 0.5 < down < 1.5


def in_logical_order(glyphs: list[Glyph], page: Rect) -> tuple[list[Glyph], bool]:
    """Orders each line by position. A page that is mostly right to left is mirrored, and the flag says so."""
    text = "".join(glyph.text for glyph in glyphs)
    if not SHAPED.search(text):
        return glyphs, False
    if is_mirrored := is_right_to_left(text):
        axis = page.left + page.right
        for glyph in glyphs:
            glyph.box = glyph.box._replace(left=axis - glyph.box.right, right=axis - glyph.box.left)
    ordered = [glyph for glyph in glyphs if glyph.style.turns != 0]
    for line in _lines(_with_marks([glyph for glyph in glyphs if glyph.style.turns == 0])):
        ordered += _read_across(line, is_mirrored)
    return ordered, is_mirrored


def _is_mark(glyph: Glyph) -> bool:
    return unicodedata.category(glyph.text[:1] or " ") == "Mn"


def _with_marks(glyphs: list[Glyph]) -> list[Glyph]:
    """Joins what one text object draws in one place: a ligature's letters, or a letter and its marks."""
    joined: list[Glyph] = []
    for glyph in glyphs:
        last = joined[-1] if joined and joined[-1].owner == glyph.owner else None
        is_reversed = bool(RIGHT_TO_LEFT.match(glyph.text))  # PDFium reverses a ligature with its word
        if last and last.box == glyph.box and is_reversed and not _is_mark(glyph):
            last.text = re.sub("^([اأإآ])ل$", r"ل\1", glyph.text + last.text)
        elif last and not is_reversed and (last.box == glyph.box or _is_mark(glyph)):
            last.text, last.box = last.text + glyph.text, last.box.union(glyph.box)
        else:
            joined.append(glyph)
    return joined


def _lines(glyphs: list[Glyph]) -> Iterator[list[Glyph]]:
    line: list[Glyph] = []
    for glyph in sorted(glyphs, key=lambda one: -one.origin[1]):
        if line and line[0].origin[1] - glyph.origin[1] > 0.6 * glyph.style.size:
            yield from _clusters(line)
            line = []
        line.append(glyph)
    yield from _clusters(line)


def _clusters(line: list[Glyph]) -> Iterator[list[Glyph]]:
    """From the left, cut at gutters and cells. Only a gap is a space, since PDFium misplaces them here."""
    part: list[Glyph] = []
    for glyph in sorted(line, key=lambda one: one.box.right if _is_mark(one) else one.middle[0]):
        if part and _is_mark(glyph):
            part[-1].text = _THAI_TONE_FIRST.sub(r"\2\1", part[-1].text + glyph.text)
            continue
        edge = max((one.box.right for one in part[-2:]), default=glyph.box.left)
        gap = (glyph.box.left - edge) / glyph.style.size
        if gap > _COLUMN_GAP or (part and part[-1].cell != glyph.cell):
            yield part
            part, edge = [], glyph.box.left
        # The gap is closed, since texts may change places and it would then fall inside a word.
        box = glyph.box._replace(left=min(edge, glyph.box.left))
        part.append(replace(glyph, space=" " if gap > _WORD_GAP else "", box=box))
    yield part


def _read_across(line: list[Glyph], is_mirrored: bool) -> list[Glyph]:
    """Keeps the boxes in order, and reverses the texts of each run that goes the other way."""
    texts = [piece for glyph in line for piece in (glyph.space, _plain(glyph.text))]
    shape = "".join(map(_direction, texts))
    # Unicode's rules join more signs to a number after Hebrew letters than after Arabic ones.
    is_hebrew = bool(re.search("[א-ת]", "".join(texts)))
    number = r"(?:[%$€₪]_)?d(?:_[-+.,:/]_d|_d)*(?:_[%$€₪])?" if is_hebrew else r"d(?:_[.,:/٫٬]_d|_d)*"
    latin = rf"[ld][^r]*l(?:[ _]*{number})?|l|{number}"
    for pattern in [latin] if is_mirrored else [r"r[^l]*r", rf"(?<=r ){number}(?= r)"]:
        for run in re.finditer(pattern, shape):
            texts[run.start() : run.end()] = texts[run.start() : run.end()][::-1]
            shape = shape[: run.start()] + run[0][::-1] + shape[run.end() :]
    # A bracket may be stored as its mirror image, so its side is told by the spaces around it.
    for place in range(1, len(texts), 2) if "r" in shape else ():
        if pair := next((pair for pair in ("()", "[]") if texts[place] in tuple(pair)), None):
            opens, closes = place == 1 or texts[place - 1], place + 1 == len(texts) or texts[place + 1]
            texts[place] = pair[0] if opens and not closes else pair[1] if not opens else texts[place]
    pieces = zip(line, texts[::2], texts[1::2], strict=True)
    return [replace(glyph, space=space, text=text) for glyph, space, text in pieces]


def _direction(text: str) -> str:
    """One character: right to left, a digit, left to right, nothing, or the sign itself."""
    if RIGHT_TO_LEFT.match(text):
        return "r"
    return "d" if text[:1].isdigit() else "l" if text[:1].isalpha() else text[:1] or "_"


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text) if _PRESENTATION_FORM.search(text) else text
