"""Web pages saved as a single file (MHTML): the first HTML part of a MIME message."""

import email
from pathlib import Path
from typing import cast

from workers.engine.text.draft import Draft
from workers.readers.containers import guarded
from workers.readers.decoding import decode_bytes
from workers.readers.web_page import draft_from_page


def read(path: Path) -> Draft:
    with guarded(path, ".mhtml", "a single-file web page"):
        parts = email.message_from_bytes(path.read_bytes()).walk()
        part = next(part for part in parts if part.get_content_type() == "text/html")
        content = cast(bytes, part.get_payload(decode=True))
        return draft_from_page(decode_bytes(content, part.get_content_charset()))
