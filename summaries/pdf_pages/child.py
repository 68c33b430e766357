"""The subprocess of `draw_page`. It writes where the mark is, and then the picture."""

import json
import re
import resource
import sys
import unicodedata
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise

import pypdfium2 as pdfium
from PIL import Image, ImageChops, ImageDraw

from summaries.core.limits import MAX_READ_MEMORY_BYTES
from summaries.core.words import UNSPACED

_WIDTH, _MOST_HEIGHT = 1400, 2800  # pixels
_MARKER = (255, 226, 122)
_WORD = re.compile(rf"[{UNSPACED}]|[^\W_{UNSPACED}]+")
_GAP = 3  # words: a hyphenated one, or a note's mark
_LONG_RUN = 4  # words, which are unlikely to match by chance
_LEAST_FOUND = 0.3  # of the passage's words. A table's row also has its header's


def find(passage: str, text: str) -> list[tuple[int, int]]:
    """The spans of a page's text that hold the passage, which columns and notes may interrupt."""
    words = list(_WORD.finditer(text))
    wanted, given = ([_folded(one[0]) for one in own] for own in (_WORD.finditer(passage), words))
    runs = SequenceMatcher(None, wanted, given, autojunk=False).get_matching_blocks()[:-1]
    if not runs:
        return []
    longest = max(runs, key=lambda run: run.size)
    runs = [
        run
        for run in runs
        if run.size >= _LONG_RUN or abs(run.b - run.a - longest.b + longest.a) <= len(wanted)
    ]
    if sum(run.size for run in runs) < _LEAST_FOUND * len(wanted) or longest.size < min(2, len(wanted)):
        return []
    spans = [(run.b, run.b + run.size - 1) for run in runs]
    spans += [(end, start) for (_, end), (start, _) in pairwise(spans) if start - end <= _GAP + 1]
    return [(words[first].start(), words[last].end()) for first, last in spans]


def _folded(word: str) -> str:
    return unicodedata.normalize("NFKC", word).casefold()


def _boxes(
    page: pdfium.PdfPage, bitmap: pdfium.PdfBitmap, passage: str
) -> Iterator[tuple[int, int, int, int]]:
    layer, convert = page.get_textpage(), bitmap.get_posconv(page).to_bitmap
    codes = (pdfium.raw.FPDFText_GetUnicode(layer, index) for index in range(layer.count_chars()))
    for start, end in find(passage, "".join(chr(code) if code < 0x110000 else " " for code in codes)):
        for index in range(layer.count_rects(start, end - start)):
            left, bottom, right, top = layer.get_rect(index)
            xs, ys = zip(convert(left - 2, bottom - 1.5), convert(right + 2, top + 1.5), strict=True)
            yield min(xs), min(ys), max(xs), max(ys)


def _draw(path: str, number: int, passage: str) -> None:
    document = pdfium.PdfDocument(path)
    document.init_forms()
    page = document[number - 1]
    bitmap = page.render(scale=min(_WIDTH / page.get_width(), _MOST_HEIGHT / page.get_height()))
    picture, boxes = bitmap.to_pil().convert("RGB"), list(_boxes(page, bitmap, passage))
    marks = Image.new("RGB", picture.size, "white")
    for box in boxes:
        ImageDraw.Draw(marks).rectangle(box, _MARKER)
    print(json.dumps(boxes[0][1] / picture.height if boxes else None), flush=True)
    ImageChops.multiply(picture, marks).save(sys.stdout.buffer, "JPEG", quality=85)


if __name__ == "__main__":
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_READ_MEMORY_BYTES // 2,) * 2)
    _draw(*json.load(sys.stdin))
