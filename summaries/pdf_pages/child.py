"""The subprocess of `draw_page`. It writes where the mark is, and then the picture."""

import io
import json
import os
import resource
import subprocess
import sys
from bisect import bisect_right
from itertools import accumulate, groupby

import pypdfium2 as pdfium
from PIL import Image, ImageChops, ImageDraw

from summaries.core.limits import MAX_READ_MEMORY_BYTES
from summaries.core.ocr_packs import PACKS

from . import OCR_SECONDS, Passage
from .finding import find

Box = tuple[int, int, int, int]

_WIDTH, _MOST_HEIGHT = 2000, 4000  # pixels, enough to zoom in and for OCR
_MARKER = (255, 226, 122)
_MOSTLY = 0.8  # of the passage's words
_PADDING = 6  # pixels


def _typed_boxes(page: pdfium.PdfPage, bitmap: pdfium.PdfBitmap, passage: Passage) -> tuple[float, list[Box]]:
    """How much of the passage the page's own text has, and where."""
    layer, convert = page.get_textpage(), bitmap.get_posconv(page).to_bitmap
    codes = (pdfium.raw.FPDFText_GetUnicode(layer, index) for index in range(layer.count_chars()))
    text = "".join(chr(code) if code < 0x110000 else " " for code in codes)
    spans, share = find(passage.text, text, passage.before, passage.after)
    boxes = []
    for start, end in spans:
        for index in range(layer.count_rects(start, end - start)):
            left, bottom, right, top = layer.get_rect(index)
            xs, ys = zip(convert(left - 2, bottom - 1.5), convert(right + 2, top + 1.5), strict=True)
            boxes.append((min(xs), min(ys), max(xs), max(ys)))
    return share, boxes


def _scanned_boxes(picture: Image.Image, passage: Passage) -> tuple[float, list[Box]]:
    """The same, by OCR. Reading does not keep where each word stood."""
    rows = _recognise(picture, PACKS.get(passage.language, "eng"))
    starts = list(accumulate((len(row[11]) + 1 for row in rows), initial=0))
    spans, share = find(passage.text, " ".join(row[11] for row in rows), passage.before, passage.after)
    marked = {
        at
        for start, end in spans
        for at in range(bisect_right(starts, start) - 1, bisect_right(starts, end - 1))
    }
    boxes = []
    for _, line in groupby((rows[at] for at in sorted(marked)), lambda row: row[2:5]):
        words = [tuple(map(int, row[6:10])) for row in line]
        xs = [x for left, _, width, _ in words for x in (left - _PADDING, left + width + _PADDING)]
        ys = [y for _, top, _, height in words for y in (top - _PADDING, top + height + _PADDING)]
        boxes.append((min(xs), min(ys), max(xs), max(ys)))
    return share, boxes


def _recognise(picture: Image.Image, pack: str) -> list[list[str]]:
    """tesseract's row for each word, or none if it is missing or slow. Mode 1 reads a page any way up."""
    picture.convert("L").save(pgm := io.BytesIO(), "PPM")
    try:
        table = subprocess.run(
            ["tesseract", "-", "-", "-l", pack, "--psm", "1", "--dpi", "240", "-c", "tessedit_create_tsv=1"],
            input=pgm.getvalue(),
            capture_output=True,
            timeout=OCR_SECONDS,
            env={**os.environ, "OMP_THREAD_LIMIT": "1"},
        ).stdout.decode("utf-8", "replace")
    except (OSError, subprocess.TimeoutExpired):
        return []
    rows = (row.split("\t") for row in table.splitlines()[1:])
    return [row for row in rows if len(row) == 12 and row[11].strip()]


def _draw(path: str, number: int, passage: Passage) -> None:
    document = pdfium.PdfDocument(path)
    document.init_forms()
    page = document[number - 1]
    bitmap = page.render(scale=min(_WIDTH / page.get_width(), _MOST_HEIGHT / page.get_height()))
    picture = bitmap.to_pil().convert("RGB")
    share, boxes = _typed_boxes(page, bitmap, passage)
    has_pictures = any(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
    if passage.text and (not boxes or (share < _MOSTLY and has_pictures)):
        _, boxes = max((share, boxes), _scanned_boxes(picture, passage), key=lambda found: found[0])
    marks = Image.new("RGB", picture.size, "white")
    for box in boxes:
        ImageDraw.Draw(marks).rectangle(box, _MARKER)
    mark = [min(box[0] for box in boxes) / picture.width, boxes[0][1] / picture.height] if boxes else None
    print(json.dumps(mark), flush=True)
    ImageChops.multiply(picture, marks).save(sys.stdout.buffer, "JPEG", quality=80)


if __name__ == "__main__":
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_READ_MEMORY_BYTES // 2,) * 2)
    path, number, passage = json.load(sys.stdin)
    _draw(path, number, Passage(*passage))
