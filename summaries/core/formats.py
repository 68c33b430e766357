"""The kinds of file that can be read, as plain data. Forms, commands and readers derive from this list."""

from dataclasses import dataclass
from pathlib import PurePath

from summaries.core.errors import InputError


@dataclass(frozen=True)
class Format:
    name: str  # also the name of its module in workers.readers
    label: str
    endings: tuple[str, ...]
    has_columns: bool = False  # one of which can be chosen as the text


RECORDINGS = {
    ".mp3": "audio/mpeg", ".m4a": "audio/mp4", ".wav": "audio/wav", ".ogg": "audio/ogg", ".oga": "audio/ogg",
    ".opus": "audio/ogg", ".flac": "audio/flac", ".aac": "audio/aac", ".mp4": "video/mp4",
    ".m4v": "video/mp4", ".mov": "video/mp4", ".webm": "video/webm", ".mkv": "video/webm",
}  # fmt: skip
FORMATS = (
    Format("pdf", "PDF", (".pdf",)),
    Format("docx", "Word", (".docx", ".doc")),
    Format("odt", "OpenDocument text", (".odt",)),
    Format("rtf", "Rich Text", (".rtf",)),
    Format("pptx", "PowerPoint", (".pptx", ".ppsx", ".ppt", ".pps", ".odp")),
    Format("epub", "EPUB", (".epub",)),
    Format("web_page", "saved web page", (".html", ".htm", ".xhtml")),
    Format("web_archive", "single-file web page", (".mhtml", ".mht")),
    Format("markdown", "Markdown", (".md", ".markdown")),
    Format("plain", "plain text", (".txt", ".text")),
    Format("subtitles", "subtitles", (".srt", ".vtt")),
    Format("mail", "e-mail", (".eml", ".mbox")),
    Format("outlook", "Outlook message", (".msg",)),
    Format("table", "table", (".csv", ".tsv"), has_columns=True),
    Format("xlsx", "Excel", (".xlsx", ".xls"), has_columns=True),
    Format("ods", "OpenDocument spreadsheet", (".ods",), has_columns=True),
    Format("rst", "reStructuredText", (".rst",)),
    Format("latex", "LaTeX", (".tex",)),
    Format(
        "picture", "photograph or scan", (".jpg", ".jpeg", ".png", ".tif", ".tiff", ".webp", ".heic", ".heif")
    ),
    Format("recording", "audio or video", tuple(RECORDINGS)),
)
CONVERTED = (".doc", ".ppt", ".pps", ".odp", ".xls")  # by LibreOffice, to their format's first ending
MAIL_ENDINGS = (".eml", ".mbox", ".msg")
ENDINGS = tuple(ending for file_format in FORMATS for ending in file_format.endings)
_SAVE_AS = {
    ".pages": ("Apple's Pages format", ".docx"),
    ".key": ("Apple's Keynote format", ".pptx"),
    ".webarchive": ("Safari's web archive format", ".html"),
    ".numbers": ("Apple's Numbers format", ".xlsx"),
    **dict.fromkeys((".gif", ".bmp"), ("This kind of picture", ".jpg")),
    **dict.fromkeys((".avi", ".wma", ".wmv"), ("This kind of recording", ".mp4")),
}


def ending_of(name: str) -> str:
    return PurePath(name.strip()).suffix.lower()


def format_for(name: str) -> Format:
    ending = ending_of(name)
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
