"""Web pages saved as a single file (MHTML): the first HTML part of a MIME message."""

from pathlib import Path

from workers.engine.text.draft import Draft
from workers.readers.containers import guarded
from workers.readers.mime import messages_in, text_of
from workers.readers.web_page import draft_from_page


def read(path: Path) -> Draft:
    with guarded(path, ".mhtml", "a single-file web page"):
        parts = messages_in(path.read_bytes())[0].walk()
        pages = (text_of(part) for part in parts if part.get_content_type() == "text/html")
        first = next(pages)
        # A page of frames, as Excel saves its sheets, has its text in the other parts.
        return draft_from_page(("".join(pages) if "<frameset" in first.lower() else "") or first)
