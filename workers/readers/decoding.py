"""Bytes into text."""

import codecs
import re
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import cast

import chardet

from summaries.core.errors import InputError
from workers.engine.text.draft import UNREAD

_NOT_TEXT = "The file is not text, or not in the encoding that it names. If it is text, save it as UTF-8."
# What programs mean by a label. They put ASCII or UTF-8 on any text, so those two declare nothing.
_MEANT = {"iso8859-1": "cp1252", "gb2312": "gb18030", "gbk": "gb18030", "euc_kr": "cp949"}
_MEANT |= {"shift_jis": "cp932", "ascii": "", "utf-8": ""}
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF32_LE: "utf-32",  # first, since it opens with UTF-16's
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# ASCII up to half a character that ends no text in Windows-1252: "cafÃ" or "â€", unlike "café" or "IRMÃ".
_CUT_AT_END = re.compile(rb"[\x01-\x7f]++(?:(?<![A-Z])[\xc2\xc3]|\xe2[\x80\x82])")

codecs.register_error("unread", lambda error: (UNREAD, cast(UnicodeDecodeError, error).end))


def decode_file(path: Path) -> str:
    return decode_bytes(path.read_bytes())


def decode_bytes(content: bytes, declared: str | None = None) -> str:
    """`declared` is the encoding that the file names for itself. A byte order mark outranks it.

    In Unicode a broken character spoils no other, so it is marked and the rest is read.
    """
    named = ""
    with suppress(LookupError, ValueError):
        named = _MEANT.get(name := codecs.lookup(declared or "").name, name)
    if unicode := marked_encoding(content) or (not named and _is_utf8(content) and "utf-8"):
        return content.decode(unicode, "unread")
    # With DOS and mainframe code pages to choose from too, a short file is often taken for one of them.
    detect = partial(chardet.detect, encoding_era=chardet.EncodingEra.MODERN_WEB, prefer_superset=True)
    if not (encoding := named or detect(content, max_bytes=len(content) or 1)["encoding"]):
        raise InputError(_NOT_TEXT)
    try:
        return content.decode(encoding)
    except (LookupError, UnicodeError) as error:
        raise InputError(_NOT_TEXT) from error


def marked_encoding(content: bytes) -> str:
    """The one that its byte order mark names, if it has one."""
    return next((name for mark, name in _BYTE_ORDER_MARKS.items() if content.startswith(mark)), "")


def _is_utf8(content: bytes) -> bool:
    """Whether its whole characters beyond ASCII outweigh the broken. chardet gives up at the first."""
    kept = content.decode("utf-8", "ignore")
    whole = len(kept) - len(kept.encode("ascii", "ignore"))
    broken = len(content.decode("utf-8", "replace")) - len(kept)
    return (whole > 2 * max(broken - 1, 0) and b"\0" not in content) or bool(_CUT_AT_END.fullmatch(content))
