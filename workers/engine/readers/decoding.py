"""Bytes into text."""

from pathlib import Path

import chardet

from summaries.core.errors import InputError

_NOT_TEXT = "The file is not text, or its encoding is not known. If it is text, save it as UTF-8."


def decode_file(path: Path) -> str:
    return decode_bytes(path.read_bytes())


def decode_bytes(content: bytes) -> str:
    # With DOS and mainframe code pages to choose from too, a short file is often taken for one of them.
    encoding = chardet.detect(
        content, encoding_era=chardet.EncodingEra.MODERN_WEB, prefer_superset=True, max_bytes=len(content)
    )["encoding"]
    if encoding is None:
        raise InputError(_NOT_TEXT)
    try:
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        raise InputError(_NOT_TEXT) from error
