"""The page as a viewer draws it, to tell where something can be seen."""

import math
from collections.abc import Sequence

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray

from .drawing import Rect

_SCALE = 1.4  # pixels a point
_MOST_PIXELS = 4_000_000
_CONTRAST = 16  # of 255
_DARK = 90


class Ink:
    def __init__(self, page: pdfium.PdfPage, turns: int) -> None:
        self.page = Rect(*page.get_bbox()).turned(turns)
        self._scale = min(_SCALE, math.sqrt(_MOST_PIXELS / max(self.page.width * self.page.height, 1)))
        # In colour, since red on green can be one grey.
        bitmap = page.render(
            self._scale, rotation=(90 * turns - page.get_rotation()) % 360, no_smoothimage=True
        )
        self._pixels = np.array(bitmap.to_numpy()[:, :, :3])
        bitmap.close()

    def has_contrast(self, box: Rect) -> bool:
        patch = self._patch(box)
        return bool(patch.size) and int(np.ptp(patch.reshape(-1, 3), axis=0).max()) >= _CONTRAST

    def is_dark(self, box: Rect) -> bool:
        patch = self._patch(box)
        return bool(patch.size) and bool(patch.max() < _DARK)

    def are_blank(self, boxes: Sequence[Rect]) -> list[bool]:
        """One row of pixels through each box settles nearly all of them, at once."""
        left, bottom, right, top = np.array(boxes, dtype=float).reshape(-1, 4).T
        height, width, _ = self._pixels.shape
        rows = ((self.page.top - (top + bottom) / 2) * self._scale).astype(int).clip(0, height - 1)
        across = left[:, None] + (right - left)[:, None] * np.linspace(0, 1, 8) - self.page.left
        probes = self._pixels[rows[:, None], (across * self._scale).astype(int).clip(0, width - 1), 1]
        flat = (np.ptp(probes, axis=1) < _CONTRAST).tolist()
        # An "l" or a dash fills its own box, so a pixel around it counts too.
        grown = (
            box.grown(1 / self._scale) if is_flat else None for is_flat, box in zip(flat, boxes, strict=True)
        )
        return [box is not None and not self.has_contrast(box) for box in grown]

    def _patch(self, box: Rect) -> NDArray[np.uint8]:
        left, right = ((x - self.page.left) * self._scale for x in (box.left, box.right))
        top, bottom = ((self.page.top - y) * self._scale for y in (box.top, box.bottom))
        return self._pixels[
            max(int(top), 0) : max(math.ceil(bottom), 0), max(int(left), 0) : max(math.ceil(right), 0)
        ]
