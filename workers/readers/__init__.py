"""Files and pasted text in, documents out. Each format is a module with `read(path) -> Draft`."""

from contextlib import nullcontext
from importlib import import_module
from pathlib import Path

from summaries.core import limits
from summaries.core.document import Document
from summaries.core.errors import InputError
from summaries.core.formats import CONVERTED, ending_of, format_for
from workers.engine.text.build import build_document
from workers.readers.containers import is_web_archive
from workers.readers.old_office import converted
from workers.readers.plain import draft_from_text

_NAMES_OF_WEB_ARCHIVES = ("docx", "xlsx", "pptx", "web_page")  # wikis and report tools export them so


def read_file(path: Path, name: str, *, column: str = "") -> Document:
    """Read in this process. `name` is what the user called the file, and decides its format.

    `column` names the text column of a table. Other formats have none and ignore it.
    """
    try:
        _check_size(path)
        kind, ending = format_for(name), ending_of(name)
        if kind.name in _NAMES_OF_WEB_ARCHIVES and is_web_archive(path):
            kind, ending = format_for("page.mhtml"), ".mhtml"
        reader = import_module(f"{__name__}.{kind.name}")
        with (
            converted(path, ending, kind.endings[0]) if ending in CONVERTED else nullcontext(path) as readable
        ):
            return build_document(
                reader.read(readable, column) if kind.has_columns else reader.read(readable)
            )
    except OSError as error:
        raise InputError(f"The file could not be opened: {error.strerror or error}.") from error


def read_text(text: str, title: str = "") -> Document:
    draft = draft_from_text(text)
    draft.title = title
    return build_document(draft)


def _check_size(path: Path) -> None:
    size = path.stat().st_size
    if not path.is_file():
        raise InputError("That is a folder or a device, not a file.")
    if size == 0:
        raise InputError("The file is empty.")
    if size > limits.MAX_FILE_BYTES:
        raise InputError(f"The file is larger than the limit of {limits.MAX_FILE_BYTES // 2**20} MB.")
