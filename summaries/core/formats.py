"""The kinds of file that can be read, as plain data. Forms, commands and readers derive from this list."""

from dataclasses import dataclass
from pathlib import PurePath

from summaries.core.errors import InputError


@dataclass(frozen=True)
class Format:
    name: str  # also the name of its module in workers.engine.readers
    label: str
    endings: tuple[str, ...]


FORMATS = (
    Format("pdf", "PDF", (".pdf",)),
    Format("docx", "Word", (".docx",)),
    Format("markdown", "Markdown", (".md", ".markdown")),
    Format("plain", "plain text", (".txt", ".text")),
)
ENDINGS = tuple(ending for file_format in FORMATS for ending in file_format.endings)


def format_for(name: str) -> Format:
    ending = PurePath(name.strip()).suffix.lower()
    for file_format in FORMATS:
        if ending in file_format.endings:
            return file_format
    if ending == ".doc":
        cause = "The old Word format (.doc) is not supported: save the file as .docx."
    elif ending:
        cause = f"Files that end in {ending!r} are not supported."
    else:
        cause = "The file's name has no ending, so its kind is not known."
    supported = ", ".join(f"{file_format.label} ({file_format.endings[0]})" for file_format in FORMATS)
    raise InputError(f"{cause} Supported kinds: {supported}.")
