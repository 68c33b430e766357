"""Plain text."""

import re
from pathlib import Path

from charset_normalizer import from_path

from workers.engine.text.draft import Draft, DraftBlock


def read(path: Path) -> Draft:
    return draft_from_text(str(from_path(path).best()))


def draft_from_text(text: str) -> Draft:
    return Draft([DraftBlock(part) for part in re.split(r"\n\s*\n", text)])
