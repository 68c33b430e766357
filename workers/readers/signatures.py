"""Tells a file's kind by its first bytes."""

import filetype

from summaries.core.formats import ENDINGS


def signed_ending(opening: bytes) -> str:
    """That of the supported kind of file whose signature it has, or nothing."""
    return ending if (ending := f".{filetype.guess_extension(opening)}") in ENDINGS else ""
