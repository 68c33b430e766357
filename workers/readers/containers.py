"""Detects a file's real format, whatever its name, and guards against zip bombs and encryption."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from email.parser import HeaderParser
from pathlib import Path

from lxml import etree

from summaries.core import limits
from summaries.core.errors import InputError
from workers.readers.decoding import marked_encoding

PASSWORD_PROTECTED = "The file is password-protected. Save a copy without the password."

COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # holds the old Office formats, and the new ones when encrypted
_STREAMS = {"__substg1.0_": ".msg", "PowerPoint Document": ".ppt", "WordDocument": ".doc", "Workbook": ".xls"}
_IMAGES = (b"\x89PNG", b"\xff\xd8\xff", b"II*\x00", b"MM\x00*")
_SIGNATURES = {b"%PDF-": ".pdf", b"{\\rtf": ".rtf"}
_PAGE_OPENINGS = (b"<!doctype html", b"<html")
_MEMBERS = {
    "word/document.xml": ".docx",
    "ppt/presentation.xml": ".pptx",
    "xl/workbook.xml": ".xlsx",
    "META-INF/container.xml": ".epub",
}
_FOREIGN_MEMBERS = {
    "Index/Document.iwa": ("an Apple Pages or Keynote document", "Export it as .docx, .pptx or .pdf."),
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


def is_web_archive(path: Path) -> bool:
    with path.open("rb") as file:
        head = file.read(8192)
    headers = HeaderParser().parsestr(head.decode(marked_encoding(head) or "ascii", "replace").lstrip())
    kind = headers.get_content_type()
    return kind == "multipart/related" or (kind == "text/html" and "mime-version" in headers)


def xml_member(archive: zipfile.ZipFile, name: str) -> etree._Element:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True, huge_tree=True)
    return etree.fromstring(archive.read(name), parser)


def name_of(element: etree._Element) -> str:
    """Without its namespace."""
    return str(element.tag).rpartition("}")[2]


def attributes_of(element: etree._Element) -> dict[str, str]:
    """Without their namespaces."""
    return {key.rpartition("}")[2]: value for key, value in element.items()}


def _check_kind(path: Path, ending: str) -> None:
    with path.open("rb") as file:
        head = file.read(512)
    actual = next((kind for signature, kind in _SIGNATURES.items() if head.startswith(signature)), ending)
    if head.startswith(COMPOUND_FILE):
        content = path.read_bytes()
        if ending != ".msg" and "EncryptedPackage".encode("utf-16-le") in content:
            raise InputError(PASSWORD_PROTECTED)
        actual = next(
            (kind for name, kind in _STREAMS.items() if name.encode("utf-16-le") in content), ending
        )
    elif head.startswith(_IMAGES) or head[8:12] in (b"WEBP", b"heic"):
        actual = ".png"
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
        kinds = {b"text": ".odt", b"spre": ".ods", b"pres": ".odp"}
        if not (kind := kinds.get(media_type.removeprefix(_OPEN_DOCUMENT)[:4], "")):
            raise _misnamed("an OpenDocument drawing or database", "Export it as .pdf.")
        return kind
    return next((kind for member, kind in _MEMBERS.items() if member in names), None)


def _misnamed(kind: str, remedy: str) -> InputError:
    return InputError(f"The file is {kind}, despite its name. {remedy}")
