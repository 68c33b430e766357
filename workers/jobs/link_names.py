"""Names what a link led to. The name's ending chooses the reader."""

import mimetypes
import re
from email.message import Message
from pathlib import PurePosixPath

import httpx2

from summaries.core.errors import InputError
from summaries.core.formats import ENDINGS, ending_of
from workers.readers.decoding import marked_encoding
from workers.readers.signatures import signed_ending

_VAGUE_TYPES = ("text/plain", "application/vnd.ms-excel")  # servers put these on several kinds of file
_ENDINGS = {
    "text/markdown": ".md",
    "audio/mp4": ".m4a",
    "audio/wav": ".wav",
    "audio/ogg": ".ogg",
    "text/rtf": ".rtf",
    "application/mbox": ".mbox",
}
_ENDINGS |= {"application/xhtml+xml": ".html", "application/epub+zip": ".epub", "image/webp": ".webp"}
_ENDINGS |= {
    f"application/vnd.openxmlformats-officedocument.{kind}": ending
    for kind, ending in (
        ("wordprocessingml.document", ".docx"),
        ("spreadsheetml.sheet", ".xlsx"),
        ("presentationml.presentation", ".pptx"),
    )
}
# The openings by which a browser knows a page (WHATWG's MIME Sniffing), and those of XHTML and of a head.
_PAGE = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*)?<(?:!--|(?:!doctype html|html|head|body|title|meta|script|style|iframe|h1|div"
    r"|font|table|a|b|br|p)[\s>])",
    re.IGNORECASE,
)


def name_for(url: httpx2.URL, headers: httpx2.Headers, opening: bytes) -> str:
    """By the stated type. Where that says little, by the name that it has, and then by its content."""
    stated = Message()
    for header in ("content-type", "content-disposition"):
        stated[header] = headers.get(header, "")
    name = PurePosixPath((stated.get_filename() or url.path).replace("\\", "/")).name or url.host
    name, kind = "".join(filter(str.isprintable, name))[-200:], stated.get_content_type()
    typed, signed = _ENDINGS.get(kind) or mimetypes.guess_extension(kind) or "", signed_ending(opening)
    if signed == ".pdf" or (signed and kind == "text/html"):  # a script's answer is HTML unless it says not
        ending = signed
    elif typed in ENDINGS and kind not in _VAGUE_TYPES:
        ending = typed
    elif ending_of(name) in ENDINGS:
        return name
    else:
        is_page = _PAGE.match(opening.decode(marked_encoding(opening) or "ascii", "replace"))
        ending = signed or (".html" if is_page else typed)
    if ending not in ENDINGS:
        raise InputError(f"The link leads to a kind of file that is not supported ({kind[:80]}).")
    return name if ending_of(name) == ending else name + ending
