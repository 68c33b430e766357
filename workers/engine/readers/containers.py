"""Detects a file's real format, whatever its name, and guards against zip bombs and encryption."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lxml import etree

from summaries.core import limits
from summaries.core.errors import InputError

PASSWORD_PROTECTED = "The file is password-protected. Save a copy without the password."

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # holds the old Office formats, and the new ones when encrypted
_STREAMS = {
    "PowerPoint Document": ("in the old PowerPoint format (.ppt)", "Save it as .pptx."),
    "WordDocument": ("in the old Word format (.doc)", "Save it as .docx."),
    "Workbook": ("an Excel workbook (.xls)", "Save it as .csv."),
}
_IMAGES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\x00", b"MM\x00*")
_SIGNATURES = {b"%PDF-": ".pdf", b"{\\rtf": ".rtf"}
_PAGE_OPENINGS = (b"<!doctype html", b"<html")
_MEMBERS = {
    "word/document.xml": ".docx",
    "ppt/presentation.xml": ".pptx",
    "META-INF/container.xml": ".epub",
}
_FOREIGN_MEMBERS = {
    "Index/Document.iwa": ("an Apple Pages or Keynote document", "Export it as .docx, .pptx or .pdf."),
    "xl/workbook.xml": ("an Excel workbook (.xlsx)", "Save it as .csv."),
}
_OPEN_DOCUMENT = b"application/vnd.oasis.opendocument."


@contextmanager
def guarded(path: Path, ending: str, label: str) -> Iterator[None]:
    """Refuse a file of another kind, and turn a parser's failure into one line."""
    try:
        _check_kind(path, ending)
        yield
    except (InputError, MemoryError, PermissionError):
        raise
    except Exception as error:  # zip, zlib, XML and each library fail in their own ways
        raise InputError(f"The file is damaged or is not {label} ({ending}).") from error


def xml_member(archive: zipfile.ZipFile, name: str) -> etree._Element:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True, huge_tree=True)
    return etree.fromstring(archive.read(name), parser)


def _check_kind(path: Path, ending: str) -> None:
    with path.open("rb") as file:
        head = file.read(512)
    if head.startswith(_COMPOUND_FILE):
        content = path.read_bytes()
        if "EncryptedPackage".encode("utf-16-le") in content:
            raise InputError(PASSWORD_PROTECTED)
        for stream, (kind, remedy) in _STREAMS.items():
            if stream.encode("utf-16-le") in content:
                raise _misnamed(kind, remedy)
    if head.startswith(_IMAGES) or head[8:12] in (b"WEBP", b"heic"):
        raise _misnamed("an image", "Save it as a PDF to have its text recognised.")
    actual = next((kind for signature, kind in _SIGNATURES.items() if head.startswith(signature)), ending)
    if head.lstrip().lower().startswith(_PAGE_OPENINGS):
        actual = ".html"
    elif head.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(path) as archive:
            actual = _archive_ending(archive) or ending
    if actual != ending:
        raise _misnamed(f"of the kind {actual}", f"Rename it to end in {actual}.")


def _archive_ending(archive: zipfile.ZipFile) -> str | None:
    # zipfile never unpacks more than a member's declared size, so the sum can be trusted.
    if sum(member.file_size for member in archive.infolist()) > limits.MAX_UNPACKED_BYTES:
        raise InputError(
            f"Unpacked, the file is larger than the limit of {limits.MAX_UNPACKED_BYTES // 2**20:,} MB."
        )
    if any(member.flag_bits & 1 for member in archive.infolist()):
        raise InputError(PASSWORD_PROTECTED)
    names = set(archive.namelist())
    for member, (kind, remedy) in _FOREIGN_MEMBERS.items():
        if member in names:
            raise _misnamed(kind, remedy)
    if "mimetype" in names and (media_type := archive.read("mimetype")).startswith(_OPEN_DOCUMENT):
        if not media_type.startswith(_OPEN_DOCUMENT + b"text"):
            raise _misnamed("an OpenDocument presentation, sheet or drawing", "Export it as .pdf.")
        return ".odt"
    return next((kind for member, kind in _MEMBERS.items() if member in names), None)


def _misnamed(kind: str, remedy: str) -> InputError:
    return InputError(f"The file is {kind}, despite its name. {remedy}")
