"""Draws a page of a PDF with a passage marked. A subprocess does it, so that no file can crash the site."""

import json
import subprocess
import sys
import threading
from pathlib import Path
from typing import NamedTuple

from summaries.core.errors import InputError

OCR_SECONDS = 20
_SECONDS = OCR_SECONDS + 20
_AT_ONCE = threading.Semaphore(2)


class Passage(NamedTuple):
    text: str
    before: str  # on its page
    after: str
    language: str


class PagePicture(NamedTuple):
    jpeg: bytes
    mark: list[float] | None  # its left and top, as shares of the page. None if the passage was not found


def draw_page(path: Path, number: int, passage: Passage) -> PagePicture:
    command = [sys.executable, "-m", f"{__name__}.child"]
    request = json.dumps([str(path.resolve()), number, passage]).encode()
    try:
        with _AT_ONCE:
            done = subprocess.run(
                command,
                input=request,
                capture_output=True,
                timeout=_SECONDS,
                check=True,
                cwd=Path(__file__).parents[2],
            )
    except subprocess.SubprocessError:
        raise InputError("This page could not be drawn.") from None
    mark, _, jpeg = done.stdout.partition(b"\n")
    return PagePicture(jpeg, json.loads(mark))
