"""Draws a page of a PDF with a passage marked. A subprocess does it, so that no file can crash the site."""

import json
import subprocess
import sys
import threading
from pathlib import Path
from typing import NamedTuple

from summaries.core.errors import InputError

_SECONDS = 20
_AT_ONCE = threading.Semaphore(2)


class PagePicture(NamedTuple):
    jpeg: bytes
    mark_top: float | None  # as a share of the height. None if the page's text does not have the passage


def draw_page(path: Path, number: int, passage: str) -> PagePicture:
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
    top, _, jpeg = done.stdout.partition(b"\n")
    return PagePicture(jpeg, json.loads(top))
