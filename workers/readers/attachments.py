"""Hands an e-mail's attached files to whoever keeps them as documents of their own."""

import mimetypes
from collections.abc import Callable
from contextvars import ContextVar
from pathlib import PurePosixPath

from summaries.core.formats import ENDINGS, MAIL_ENDINGS, ending_of
from workers.readers.signatures import signed_ending

# Given a name and the content. It says whether it took the file.
keeper: ContextVar[Callable[[str, bytes], bool]] = ContextVar("keeper", default=lambda name, content: False)


def hand_over(name: str, stated_type: str, content: bytes) -> bool:
    """Whether the file is of a kind that can be read, and was taken."""
    name = PurePosixPath("".join(filter(str.isprintable, name)).replace("\\", "/")).name[-200:]
    if ending_of(name) not in ENDINGS:
        # Mail programs call scripts and logs plain text, so a type counts only where there is no ending.
        typed = "" if ending_of(name) else mimetypes.guess_extension(stated_type) or ""
        name = (name or "Attachment") + (signed_ending(content) or typed)
    is_readable = ending_of(name) in ENDINGS and ending_of(name) not in MAIL_ENDINGS
    return bool(content) and is_readable and keeper.get()(name, content)
