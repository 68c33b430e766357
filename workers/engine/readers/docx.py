"""Word documents, with tracked changes as if accepted."""

import zipfile
from pathlib import Path

import mammoth

from summaries.core import limits
from summaries.core.document import BlockKind
from summaries.core.errors import InputError
from workers.engine.readers.html_blocks import draft_from_html
from workers.engine.text.draft import Draft
from workers.engine.text.headings import mark_headings

_STYLE_MAP = "\n".join(
    [
        "p[style-name='Title'] => h1:fresh",
        "p[style-name='Subtitle'] => h2:fresh",
        "p[style-name='TOC Heading'] => h1:fresh",
        "p[style-name^='toc '] => nav:fresh",
        "p[style-name^='Contents '] => nav:fresh",
        "p[style-name='table of figures'] => nav:fresh",
        "p[style-name='Bibliography'] => p.reference:fresh",
        "p[style-name='Caption'] => figcaption:fresh",
        "p[style-name='Image Caption'] => figcaption:fresh",
        "p[style-name='Table Caption'] => figcaption:fresh",
        "p[style-name='Source Code'] => pre:separator('\\n')",
        "p[style-name='HTML Preformatted'] => pre:separator('\\n')",
        "p[style-name^='List Bullet'] => ul > li:fresh",
        "p[style-name^='List Number'] => ol > li:fresh",
        *(f"p[style-name='Heading {level}'] => h6:fresh" for level in (7, 8, 9)),
    ]
)
# Word wraps an encrypted document in the container that its old format also uses.
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_ENCRYPTED_STREAM = "EncryptedPackage".encode("utf-16-le")


def read(path: Path) -> Draft:
    try:
        _check_container(path)
        with path.open("rb") as file:
            converted = mammoth.convert_to_html(
                file, style_map=_STYLE_MAP, include_embedded_style_map=False, convert_image=lambda image: []
            )
    except (InputError, MemoryError, PermissionError):
        raise
    except Exception as error:  # zip, zlib, XML and mammoth each fail in their own ways
        raise InputError("The file is damaged or is not a Word document (.docx).") from error
    draft = draft_from_html(converted.value)
    # An author who styles section headings has said which lines are headings. The first may be only a title.
    if not any(block.kind is BlockKind.HEADING for block in draft.blocks[2:]):
        mark_headings(draft.blocks)
    if any("oMath" in message.message for message in converted.messages):
        draft.notes.append("Equations were not read.")
    if any("altChunk" in message.message for message in converted.messages):
        draft.notes.append(
            "An embedded document was not read. Saving the file again in Word makes it readable."
        )
    return draft


def _check_container(path: Path) -> None:
    with path.open("rb") as file:
        if file.read(len(_COMPOUND_FILE)) == _COMPOUND_FILE:
            if _ENCRYPTED_STREAM in file.read():
                raise InputError("The file is password-protected. Save a copy without the password.")
            raise InputError("The file is in the old Word format (.doc), despite its name. Save it as .docx.")
    # zipfile never unpacks more than a member's declared size, so the sum can be trusted.
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > limits.MAX_UNPACKED_BYTES:
            raise InputError(
                f"Unpacked, the file is larger than the limit of {limits.MAX_UNPACKED_BYTES // 2**20:,} MB."
            )
