"""Bytes into text."""

from pathlib import Path

from charset_normalizer import from_path

from summaries.core.errors import InputError

# What editors save. With every code page to choose from, a short file is often taken for a rare one.
_ENCODINGS = [
    "ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32",
    "cp1252", "cp1251", "gb18030", "big5", "cp932", "cp949",
]  # fmt: skip


def decode_file(path: Path) -> str:
    match = from_path(path, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
    if match is None:
        raise InputError(
            "The file is not text, or its encoding is not known. If it is text, save it as UTF-8."
        )
    return str(match)
