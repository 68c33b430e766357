"""Bytes into text."""

import codecs
from contextlib import suppress
from functools import partial
from pathlib import Path

import chardet
import webencodings

from summaries.core.errors import InputError

_NOT_TEXT = "The file is not text, or not in the encoding that it names. If it is text, save it as UTF-8."
# What programs mean by a label. They put ASCII or UTF-8 on any text, so those two declare nothing.
_MEANT = {"iso8859-1": "cp1252", "gb2312": "gb18030", "gbk": "gb18030", "euc_kr": "cp949"}
_MEANT |= {"shift_jis": "cp932", "ascii": "", "utf-8": ""}


def decode_file(path: Path) -> str:
    return decode_bytes(path.read_bytes())


def decode_bytes(content: bytes, declared: str | None = None) -> str:
    """`declared` is the encoding that the file names for itself."""
    named = ""
    with suppress(LookupError, ValueError):
        named = _MEANT.get(name := codecs.lookup(declared or "").name, name)
    # With DOS and mainframe code pages to choose from too, a short file is often taken for one of them.
    detect = partial(chardet.detect, encoding_era=chardet.EncodingEra.MODERN_WEB, prefer_superset=True)
    if not (encoding := named or detect(content, max_bytes=len(content) or 1)["encoding"]):
        raise InputError(_NOT_TEXT)
    try:
        return content.decode(encoding)
    except (LookupError, UnicodeError) as error:
        raise InputError(_NOT_TEXT) from error


def without_byte_order_mark(content: bytes) -> bytes:
    """For a file whose parts name their own encodings. One that an editor saved as UTF-16 becomes UTF-8."""
    return webencodings.decode(content, "utf-8", "surrogateescape")[0].encode(errors="surrogateescape")
