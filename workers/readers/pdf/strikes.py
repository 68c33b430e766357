"""Words that are struck out on a scan, found in its pixels: OCR reads them as live, or as nonsense."""

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

Mask = NDArray[np.bool_]

_INK = 0.6  # of the shade of the paper around it
_PAPER = 31  # pixels
_EIGHT_WAYS = np.ones((3, 3), dtype=bool)
_SMALLEST_LETTER = 8  # pixels
_MOST_BARS = 2_000  # a page with more is a picture
# These are in heights of the page's usual letter.
_SHORTEST_BAR = 1.5
_THICKEST_BAR = 0.7
_LONGEST_DASH = 7  # with the letters that it touches
_REACH = 3


def struck_out(image: NDArray[np.uint8]) -> Mask:
    """Where a thin line runs through letters. Not for scripts whose letters are joined, such as Arabic."""
    ink = image < ndimage.maximum_filter(image, _PAPER) * np.float32(_INK)
    struck = np.zeros(image.shape, dtype=bool)
    heights = [rows.stop - rows.start for rows, _ in ndimage.find_objects(ndimage.label(ink, _EIGHT_WAYS)[0])]
    if not (heights := [height for height in heights if height >= _SMALLEST_LETTER]):
        return struck
    letter = float(np.percentile(heights, 35))
    # A pixel of leeway lets a line slant or waver.
    thickened = ink | np.roll(ink, 1, axis=0)
    length = round(_SHORTEST_BAR * letter) | 1
    long = ndimage.maximum_filter1d(ndimage.minimum_filter1d(thickened, length), length)
    bars, _ = ndimage.label(long, _EIGHT_WAYS)
    reach = round(_REACH * letter)
    for label, (rows, columns) in enumerate(ndimage.find_objects(bars)[:_MOST_BARS], 1):
        bar = bars[rows, columns] == label
        thickness = bar.sum(axis=0)
        if np.median(thickness) > _THICKEST_BAR * letter + 1:
            continue
        # The strip around the bar, straightened along it.
        middle = rows.start + (np.arange(len(bar)) @ bar) / thickness
        middle = ndimage.median_filter(middle, length, mode="nearest").round().astype(int)
        ys = (middle + np.arange(-reach, reach + 1)[:, None]).clip(0, len(image) - 1)
        xs = np.broadcast_to(np.arange(columns.start, columns.stop), ys.shape)
        if _is_inside_word(ink, ys[reach], columns, letter):
            continue
        if extent := _crossed_letters(ink[ys, xs], long[ys, xs], letter):
            struck[ys[extent], xs[extent]] = True
    return struck


def _is_inside_word(ink: Mask, heights: NDArray[np.int_], columns: slice, letter: float) -> bool:
    """A dash, or the bars of letters that touch, has more letters hard against both of its ends."""
    half, near = round(letter / 2), round(letter / 4)
    ends = ((heights[0], columns.start - near), (heights[-1], columns.stop + near - 2))
    return len(heights) < _LONGEST_DASH * letter and all(
        ink[max(y - half, 0) : y + half, max(x, 0) : x + 2].any() for y, x in ends
    )


def _crossed_letters(ink: Mask, bars: Mask, letter: float) -> slice | None:
    """The rows of the letters that the bar in the middle row runs through, if it does."""
    middle = len(ink) // 2
    parts, _ = ndimage.label(ink, _EIGHT_WAYS)
    joined = np.isin(parts, parts[middle - 1 : middle + 1]) & ink
    rows = np.flatnonzero(joined.any(axis=1))
    if not len(rows) or rows[0] == 0 or rows[-1] == len(ink) - 1:  # a frame or a picture
        return None
    if ink.shape[1] < (3 if len(rows) > 1.8 * letter else 1.15) * len(rows):  # one letter, or an icon
        return None
    letters = joined & ~bars
    # Touching letters can make a bar too, but it never shows by itself between them.
    if not 0.05 < 1 - letters.any(axis=0).mean() < 0.75:
        return None
    # An underline has letters on one side only, apart from a few tails.
    away = round(
        bars[middle - round(letter / 4) : middle + round(letter / 4)].sum(axis=0).mean() / 2 + letter / 6
    )
    for side in (letters[: middle - away], letters[middle + away :]):
        inked = side.any(axis=0)
        count = np.count_nonzero(np.diff(inked.astype(int), prepend=0) == 1)
        if inked.mean() < 0.35 or count < max(2, ink.shape[1] / len(rows) / 2):
            return None
    return slice(min(rows[0] - 2, middle - round(1.1 * letter)), rows[-1] + 3)  # with dots and accents
