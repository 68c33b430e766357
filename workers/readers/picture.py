"""Photographs and scans, read by OCR as the pages of a scanned PDF are."""

import io
import math
import warnings
from collections.abc import Iterator
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image, ImageFilter, ImageOps

from summaries.core import limits
from summaries.core.errors import InputError
from workers.engine.text.draft import Draft
from workers.readers import heic
from workers.readers.containers import guarded
from workers.readers.pdf import draft_from_pages, tesseract
from workers.readers.pdf.layout import Page
from workers.readers.pdf.notes import refusal
from workers.readers.pdf.ocr import MOST_PIXELS
from workers.readers.pdf.scanning import Need, PagesRead, scan

_FEWEST_PIXELS = 4_000_000  # OCR misreads small letters, as in a screenshot
_PAGE_INCHES = 11
_TILE = 2_048  # pixels
_SLANTS = np.arange(-8, 8.1, 0.5)  # degrees


def read(path: Path) -> Draft:
    with guarded(path, ".png", "a picture"), open_picture(path.read_bytes()) as picture:
        # Only in TIFF is a further frame a page. A camera's JPEG may hold a preview.
        numbers = range(1, getattr(picture, "n_frames", 1) + 1 if picture.format == "TIFF" else 2)
        if len(numbers) > limits.MAX_PAGES:
            raise InputError(f"This scan has {len(numbers):,} pages; the limit is {limits.MAX_PAGES:,}.")
        reading = PagesRead([Page(number, 0) for number in numbers])
        scan(reading, dict.fromkeys(numbers, Need()), partial(draw, picture))
    if not (draft := draft_from_pages(reading)):
        raise InputError(refusal(reading, "picture"))
    return draft


def open_picture(content: bytes) -> Image.Image:
    Image.MAX_IMAGE_PIXELS = limits.MAX_PICTURE_PIXELS
    try:
        if content[8:12] in heic.BRANDS:
            return heic.open_heic(content)
        with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
            return Image.open(io.BytesIO(content), formats=("JPEG", "PNG", "TIFF", "WEBP", "GIF", "BMP"))
    except (Image.DecompressionBombWarning, Image.DecompressionBombError) as error:
        raise InputError(
            f"The picture has more than the limit of {limits.MAX_PICTURE_PIXELS:,} pixels."
        ) from error


def draw(picture: Image.Image, number: int) -> tuple[tesseract.Image, int]:
    picture.seek(number - 1)
    page = _in_grey(picture)
    pixels = page.width * page.height
    scale = math.sqrt(min(max(pixels, min(_FEWEST_PIXELS, 9 * pixels)), MOST_PIXELS) / pixels)
    page = page.resize(
        (math.ceil(page.width * scale), math.ceil(page.height * scale)), Image.Resampling.LANCZOS
    )
    page.getexif()[ExifTags.Base.Orientation] = picture.getexif().get(ExifTags.Base.Orientation, 1)
    page = _levelled(_evenly_lit(ImageOps.exif_transpose(page)))
    return np.array(page), min(max(max(page.size) // _PAGE_INCHES, 150), 600)


def _in_grey(picture: Image.Image) -> Image.Image:
    """On white paper. A tile at a time, since each whole copy of a large picture takes 600 MB."""
    picture.load()
    page = Image.new("L", picture.size, 255)
    corners = list(product(range(0, page.width, _TILE), range(0, page.height, _TILE)))

    def tiles() -> Iterator[Image.Image]:
        return (
            picture.crop((x, y, min(x + _TILE, page.width), min(y + _TILE, page.height))) for x, y in corners
        )

    is_deep = picture.mode.startswith("I")  # more than 8 bits, of which a scanner may use only some
    white = max(1, *(np.array(tile).max() for tile in tiles())) if is_deep else 255
    for corner, tile in zip(corners, tiles(), strict=True):
        if is_deep:
            page.paste(Image.fromarray((np.array(tile) / white * 255).astype(np.uint8)), corner)
        else:
            mask = tile.convert("RGBA") if tile.has_transparency_data else None
            page.paste((mask or tile).convert("L"), corner, mask)
    return page


def _evenly_lit(page: Image.Image) -> Image.Image:
    """Divided by its paper's own shade, so that a shadow is not taken for ink."""
    if np.median(shades := np.array(page)) < shades.mean() < 128:  # light on dark
        page = ImageOps.invert(page)
    paper = page.reduce(8).filter(ImageFilter.MaxFilter(9)).filter(ImageFilter.BoxBlur(4)).resize(page.size)
    return Image.fromarray(
        (np.array(page, np.float32) / np.maximum(np.array(paper), 1) * 255).clip(0, 255).astype(np.uint8)
    )


def _levelled(page: Image.Image) -> Image.Image:
    """Turned to where its rows of pixels differ most, which is where the lines of text are level."""
    small = ImageOps.invert(page.reduce(4))
    contrast = [np.square(np.diff(np.array(small.rotate(slant)).mean(axis=1))).sum() for slant in _SLANTS]
    slant = float(_SLANTS[np.argmax(contrast)]) if max(contrast) > 1.2 * contrast[len(_SLANTS) // 2] else 0
    return page.rotate(slant, Image.Resampling.BICUBIC, expand=True, fillcolor=255) if slant else page
