"""Bytes into text."""

from pathlib import Path

import chardet
import webencodings

from summaries.core.errors import InputError

_UNICODE = ("utf-8", "utf-8-sig", "utf-16")
_SAYS_NOTHING = ("utf-8", "replacement", "x-user-defined")  # programs label any text as UTF-8
_NOT_TEXT = "The file is not text, or its encoding is not known. If it is text, save it as UTF-8."


def decode_file(path: Path) -> str:
    return decode_bytes(path.read_bytes())


def decode_bytes(content: bytes, declared: str | None = None) -> str:
    """`declared` is the encoding that the file names. Valid UTF-8 and a byte-order mark outrank it."""
    label = webencodings.lookup(declared or "")  # as browsers read labels: Latin-1 means Windows-1252
    only = [label.codec_info.name, *_UNICODE] if label and label.name not in _SAYS_NOTHING else None
    # With DOS and mainframe code pages to choose from too, a short file is often taken for one of them.
    era = chardet.EncodingEra.ALL if only else chardet.EncodingEra.MODERN_WEB
    encoding = chardet.detect(
        content,
        encoding_era=era,
        include_encodings=only,
        prefer_superset=True,
        max_bytes=len(content),
        no_match_encoding=None,
    )["encoding"]
    if encoding is None:
        raise InputError(_NOT_TEXT)
    return content.decode(encoding)


def without_byte_order_mark(content: bytes) -> bytes:
    """Strip a byte-order mark, converting UTF-16 to UTF-8. Other bytes stay, for MIME parts to decode."""
    return webencodings.decode(content, "utf-8", "surrogateescape")[0].encode(errors="surrogateescape")
