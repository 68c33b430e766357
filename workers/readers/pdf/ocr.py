"""OCR of scanned pages: detects orientation and language, and rejects low-confidence results."""

import math
import os
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from typing import Any, NamedTuple

import numpy as np
import pypdfium2 as pdfium

from summaries.core.ocr_packs import LATIN_PACKS
from summaries.core.words import count_words
from workers.engine.text.language import detect_language

from . import tesseract
from .directions import is_right_to_left
from .layout import Page
from .strikes import struck_out
from .tesseract import Image, Recognition

_DPI = 300
MOST_PIXELS = 12_000_000
_SURE, _USABLE = 80, 60  # tesseract's confidence
_WORDS_TO_TELL_LANGUAGE = 30
_PACKS_BY_SCRIPT = {
    "Arabic": ["ara", "fas"],
    "Cyrillic": ["rus", "ukr", "bul"],
    "Devanagari": ["hin"],
    "Greek": ["ell"],
    "Han": ["chi_sim", "chi_tra", "jpn"],
    "Hangul": ["kor"],
    "Hebrew": ["heb"],
    "Japanese": ["jpn", "chi_sim"],
    "Korean": ["kor"],
    "Thai": ["tha"],
}
USABLE_IN_PICTURE = 85  # tesseract's confidence. With less, it has taken icons and shapes for words
_JOINED_PACKS = {"ara", "fas", "hin"}  # a line runs through their words anyway


class Scan(NamedTuple):
    page: Page  # without lines when nothing could be read
    missing_pack: str = ""
    had_struck: bool = False


class Scanner:
    def __init__(self, installed: set[str], usable: float = _USABLE) -> None:
        """A reading with less confidence than `usable` is rejected."""
        self._installed, self._usable = installed, usable
        self._first_guess = "eng" if "eng" in installed else min(installed - {"osd"})

    def scan(self, packs: dict[int, str], draw: Callable[[int], tuple[Image, int]]) -> Iterator[Scan]:
        """Render pages in this thread, since PDFium is not thread-safe, and run OCR on them in a pool."""
        workers = min(os.cpu_count() or 1, 4)
        guess = self._first_guess
        waiting: deque[Future[tuple[Scan, str]]] = deque()
        with ThreadPoolExecutor(workers) as pool:
            for number, pack in packs.items():
                waiting.append(pool.submit(self._read, number, *draw(number), pack or guess))
                if len(waiting) >= workers:
                    scan, guess = waiting.popleft().result()
                    yield scan
            yield from (future.result()[0] for future in waiting)

    def _read(self, number: int, image: Image, dpi: int, guess: str) -> tuple[Scan, str]:
        """The scan, and the language pack that later pages should try first."""
        nothing = Page(number, 0)
        if image.min() == image.max():
            return Scan(nothing), guess
        pack, best = guess, self._recognise(image, dpi, guess)
        if best.confidence < _SURE or _lies_sideways(best):
            turns, script = tesseract.orientation(image, dpi) or (0, "Latin")
            upright = np.rot90(image, -turns)
            wanted = _PACKS_BY_SCRIPT.get(script, [])
            if turns and _lies_sideways(best):
                best = Recognition([], 0)
            # The script is often misjudged on a page with little text.
            packs = dict.fromkeys([*wanted, self._first_guess, *sorted(self._installed - {"osd"})[:3]])
            for other in (name for name in packs if name in self._installed and (turns or name != guess)):
                reading = self._recognise(upright, dpi, other)
                if reading.confidence > best.confidence:
                    pack, best, image = other, reading, upright
                if best.confidence >= _SURE:
                    break
            if wanted and best.confidence < _SURE and not self._installed.intersection(wanted):
                return Scan(nothing, wanted[0] if count_words(best.text) > 5 else ""), guess
        if best.confidence < self._usable:
            return Scan(nothing), guess
        if (needed := _latin_pack(best.text) or pack) != pack:
            if needed not in self._installed:
                return Scan(nothing, needed), guess
            pack, best = needed, self._recognise(image, dpi, needed)
        if is_right_to_left(best.text):
            for line in best.lines:
                line.left, line.right = (image.shape[1] * 72 / dpi - x for x in (line.right, line.left))
        page = Page(number, image.shape[0] * 72 / dpi, best.lines, best.aside, scanned=True)
        return Scan(page, had_struck=best.had_struck), pack

    def _recognise(self, image: Image, dpi: int, pack: str) -> Recognition:
        if pack in _JOINED_PACKS or not (struck := struck_out(image)).any():
            return tesseract.recognise(image, dpi, pack)
        live = np.where(struck, np.uint8(np.median(image)), image)
        return tesseract.recognise(live, dpi, pack)._replace(had_struck=True)


def _latin_pack(text: str) -> str:
    """The pack for the text's language, or "". A wrong Latin pack is confident but garbles accents."""
    words = [word for word in text.split() if word.isalpha() and word.islower()]
    if len(words) < _WORDS_TO_TELL_LANGUAGE:
        return ""
    return LATIN_PACKS.get(detect_language(" ".join(words)), "")


def _lies_sideways(reading: Recognition) -> bool:
    """Whether the lines run vertically. tesseract can read them, but their boxes are useless for layout."""
    tall = sum(
        line.length for line in reading.lines if line.right - line.left < 0.15 * line.size * line.length
    )
    return tall > sum(line.length for line in reading.lines) / 2


def draw(page: pdfium.PdfPage) -> tuple[Image, int]:
    with closing(page):
        return render(page)


def render(page: pdfium.PdfPage, **options: Any) -> tuple[Image, int]:
    width, height = page.get_size()
    dpi = max(1, min(_DPI, int(72 * math.sqrt(MOST_PIXELS / max(width * height, 1)))))
    bitmap = page.render(scale=dpi / 72, grayscale=True, **options)
    image = np.array(bitmap.to_numpy()).reshape(bitmap.height, bitmap.width)
    bitmap.close()
    return image, dpi
