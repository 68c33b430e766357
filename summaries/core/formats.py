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
    Format("odt", "OpenDocument text", (".odt",)),
    Format("rtf", "Rich Text", (".rtf",)),
    Format("pptx", "PowerPoint", (".pptx",)),
    Format("epub", "EPUB", (".epub",)),
    Format("web_page", "saved web page", (".html", ".htm", ".xhtml")),
    Format("web_archive", "single-file web page", (".mhtml", ".mht")),
    Format("markdown", "Markdown", (".md", ".markdown")),
    Format("plain", "plain text", (".txt", ".text")),
    Format("subtitles", "subtitles", (".srt", ".vtt")),
    Format("mail", "e-mail", (".eml",)),
    Format("table", "table of comments", (".csv", ".tsv")),
)
ENDINGS = tuple(ending for file_format in FORMATS for ending in file_format.endings)
_SAVE_AS = {
    ".doc": ("The old Word format", ".docx"),
    ".ppt": ("The old PowerPoint format", ".pptx"),
    ".pages": ("Apple's Pages format", ".docx"),
    ".key": ("Apple's Keynote format", ".pptx"),
    ".odp": ("The OpenDocument presentation format", ".pptx"),
    ".webarchive": ("Safari's web archive format", ".html"),
    **dict.fromkeys((".xls", ".xlsx", ".ods"), ("A spreadsheet", ".csv")),
    **dict.fromkeys((".png", ".jpg", ".jpeg", ".tif", ".tiff", ".heic", ".webp"), ("An image", ".pdf")),
}


def format_for(name: str) -> Format:
    ending = PurePath(name.strip()).suffix.lower()
    for file_format in FORMATS:
        if ending in file_format.endings:
            return file_format
    if ending in _SAVE_AS:
        kind, instead = _SAVE_AS[ending]
        cause = f"{kind} ({ending}) is not supported: save the file as {instead}."
    elif ending:
        cause = f"Files that end in {ending!r} are not supported."
    else:
        cause = "The file's name has no ending, so its kind is not known."
    supported = ", ".join(f"{file_format.label} ({file_format.endings[0]})" for file_format in FORMATS)
    raise InputError(f"{cause} Supported kinds: {supported}.")
