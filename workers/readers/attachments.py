"""Hands an e-mail's attached files to whoever keeps them as documents of their own."""

from collections.abc import Callable
from contextvars import ContextVar
from pathlib import PurePosixPath

from summaries.core.formats import ENDINGS, ending_of

# Given a name and the content. It says whether it took the file.
keeper: ContextVar[Callable[[str, bytes], bool]] = ContextVar("keeper", default=lambda name, content: False)


def hand_over(name: str, content: bytes) -> bool:
    """Whether the file is of a kind that can be read, and was taken."""
    name = PurePosixPath("".join(filter(str.isprintable, name)).replace("\\", "/")).name[-200:]
    return bool(content) and ending_of(name) in ENDINGS and keeper.get()(name, content)
