"""The tesseract program. Images go in and text comes out through pipes."""

import os
import re
import shutil
import subprocess
from collections import defaultdict
from statistics import median
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from summaries.core.words import WIDE

from .glyphs import SHAPED
from .layout import Line, Span
from .stamps import without_stamps

Image = NDArray[np.uint8]

INSTALL = "`sudo apt install tesseract-ocr` on Debian or Ubuntu, `brew install tesseract` on macOS"
_NOISE = 35  # a line with less confidence is a picture, a seal or a signature


class Recognition(NamedTuple):
    lines: list[Line]
    confidence: float  # 0 to 100
    aside: str = ""  # stamps and labels that are no part of the lines
    had_struck: bool = False

    @property
    def text(self) -> str:
        return " ".join(line.plain for line in self.lines)


def installed_languages() -> set[str]:
    """Empty when tesseract itself is missing."""
    return set(_run(["--list-langs"]).splitlines()[1:]) if shutil.which("tesseract") else set()


def orientation(image: Image, dpi: int) -> tuple[int, str] | None:
    """Quarter turns clockwise that set the page upright, and its script; None with too little text."""
    report = _run(["-", "-", "--psm", "0", "--dpi", str(dpi), "-c", "min_characters_to_try=15"], image)
    found = re.search(r"Rotate: (\d+).*Script: (\w+)", report, re.DOTALL)
    return (int(found[1]) // 90, found[2]) if found else None


def recognise(image: Image, dpi: int, language: str) -> Recognition:
    table = _run(["-", "-", "-l", language, "--dpi", str(dpi), "-c", "tessedit_create_tsv=1"], image)
    words = defaultdict(list)
    for cells in (row.split("\t") for row in table.splitlines()[1:]):
        if len(cells) == 12 and cells[11].strip():
            left, top, width, height = (int(cell) * 72 / dpi for cell in cells[6:10])
            span = Span(cells[11], left, left + width, top + height, height)
            words[tuple(cells[2:5])].append((span, float(cells[10])))
    everything = [word for line in words.values() for word in line]
    if not everything:
        return Recognition([], 0)
    lines = [[span for span, _ in line] for line in words.values() if _confidence(line) > _NOISE]
    lines, aside = without_stamps(lines, image.shape[1] * 72 / dpi)
    # Heights of ink vary with the letters, so only a clear difference counts as another type size.
    body = median(_height(spans) for spans in lines) if lines else 0
    return Recognition([_line(spans, body) for spans in lines], _confidence(everything), aside)


def _confidence(words: list[tuple[Span, float]]) -> float:
    return sum(len(span.text) * score for span, score in words) / sum(len(span.text) for span, _ in words)


def _height(spans: list[Span]) -> float:
    return sorted(span.size for span in spans)[len(spans) * 3 // 4]


def _line(spans: list[Span], body: float) -> Line:
    text = ""
    for span in spans:
        unspaced = not text or WIDE.match(text[-1]) or WIDE.match(span.text)
        text += span.text if unspaced else " " + span.text
    if WIDE.search(text):
        text = re.sub(r"(?<=\d\.) (?=\d)", "", text)  # a wide decimal point is read as a point and a space
    size = _height(spans) if _height(spans) > (2 if SHAPED.search(text) else 1.4) * body else body
    baseline = sorted(span.baseline for span in spans)[len(spans) // 3]
    left, right = min(span.left for span in spans), max(span.right for span in spans)
    return Line.of([Span(text, left, right, baseline, round(1.1 * size, 1))])


def _run(arguments: list[str], image: Image | None = None) -> str:
    """Empty when tesseract can make nothing of the image."""
    pgm = b"" if image is None else b"P5 %d %d 255\n" % image.shape[::-1] + image.tobytes()
    # Pages run side by side, which is faster than tesseract's own threads.
    environment = {**os.environ, "OMP_THREAD_LIMIT": "1"}
    done = subprocess.run(["tesseract", *arguments], input=pgm, capture_output=True, env=environment)
    return done.stdout.decode("utf-8", "replace")
