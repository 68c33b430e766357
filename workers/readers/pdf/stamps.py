"""Stamps on a scan, whose words OCR would put in the middle of the sentences beside them."""

from itertools import chain, pairwise
from statistics import median

from .layout import Span

Words = list[Span]  # one line as OCR found it. A word's size is its height

_MARGIN = 0.12  # of the page's width
_WIDEST_STAMP = 0.2
_TALLEST_STAMP = 8  # heights of a word
_RUNNING_TEXT = 6  # words in a line


def without_stamps(lines: list[Words], width: float) -> tuple[list[Words], str]:
    """The page's own lines, and the text set aside. What runs up a margin is dropped, as on a typed page."""
    sideways = list(filter(_is_sideways, lines))
    if 2 * _length(sideways) >= _length(lines):  # then it is the page that lies sideways
        return lines, ""
    strips = [_ends(line) for line in sideways if not _MARGIN < sum(_ends(line)) / 2 / width < 1 - _MARGIN]
    # Parts of such a stamp are often taken for upright letters.
    lines = [
        [
            word
            for word in line
            if not any(left - 2 <= word.left < word.right <= right + 2 for left, right in strips)
        ]
        for line in lines
    ]
    aside = [word for line in lines if _is_sideways(line) for word in line]
    lines = [line for line in lines if line and not _is_sideways(line)]
    aside += _upright_stamps(lines, width)
    taken = set(map(id, aside))
    kept = ([word for word in line if id(word) not in taken] for line in lines)
    return list(filter(None, kept)), " ".join(word.text for word in aside)


def _upright_stamps(lines: list[Words], width: float) -> Words:
    """A few words in a margin, beside a sentence that goes on from line to line."""
    words = sorted(chain(*lines), key=lambda word: word.left)
    size = median(word.size for word in words) if words else 0
    columns: list[Words] = []
    reach = float("-inf")
    for word in words:
        if word.left > reach + size:
            columns.append([])
        columns[-1].append(word)
        reach = max(reach, word.right)
    fullest: Words = max(columns, key=len, default=[])
    body = set(map(id, fullest))
    running = [own for line in lines if len(own := [one for one in line if id(one) in body]) >= _RUNNING_TEXT]
    breaks = [below[0].baseline for _, below in pairwise(running) if below[0].text[0].islower()]
    stamps: set[int] = set()
    for column in (columns[0], columns[-1]) if len(columns) > 1 else ():
        left, right = _ends(column)
        top, bottom = min(one.baseline - one.size for one in column), max(one.baseline for one in column)
        is_small = right - left < _WIDEST_STAMP * width and bottom - top < _TALLEST_STAMP * size
        has_word = any(sum(map(str.isalpha, one.text)) > 3 for one in column)  # a clause's number has none
        if is_small and has_word and any(top < y < bottom + size for y in breaks):
            stamps.update(map(id, column))
    return [word for word in chain(*lines) if id(word) in stamps]


def _is_sideways(line: Words) -> bool:
    if _length([line]) < 4:
        return False
    left, right = _ends(line)
    return max(one.baseline for one in line) - min(one.baseline - one.size for one in line) > 1.5 * (
        right - left
    )


def _ends(words: Words) -> tuple[float, float]:
    return min(word.left for word in words), max(word.right for word in words)


def _length(lines: list[Words]) -> int:
    return sum(len(word.text) for word in chain(*lines))
