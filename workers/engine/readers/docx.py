"""Word documents, with tracked changes as if accepted."""

import re
import zipfile
from pathlib import Path

import mammoth
from lxml import etree

from workers.engine.readers.containers import guarded, xml_member
from workers.engine.readers.html_blocks import draft_from_html, mark_unstyled_headings
from workers.engine.text.build import check_length
from workers.engine.text.draft import Draft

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
_SKIPPED_PARTS = {
    r"word/(?:header|footer)\d*\.xml": "Page headers and footers were left out.",
    r"word/comments\.xml": "Comments were left out.",
}
_PAGE_LABEL = re.compile(r"[\W\d]*(?:page[\W\d]*(?:of[\W\d]*)?)?", re.IGNORECASE)


def read(path: Path) -> Draft:
    with guarded(path, ".docx", "a Word document"), path.open("rb") as file:
        with zipfile.ZipFile(path) as archive:
            _check_body_length(archive)
            skipped = [note for names, note in _SKIPPED_PARTS.items() if _has_text(archive, names)]
        converted = mammoth.convert_to_html(
            file, style_map=_STYLE_MAP, include_embedded_style_map=False, convert_image=lambda image: []
        )
    draft = draft_from_html(converted.value)
    draft.notes += skipped
    mark_unstyled_headings(draft)
    if any("oMath" in message.message for message in converted.messages):
        draft.notes.append("Equations were not read.")
    if any("altChunk" in message.message for message in converted.messages):
        draft.notes.append(
            "An embedded document was not read. Saving the file again in Word makes it readable."
        )
    return draft


def _check_body_length(archive: zipfile.ZipFile) -> None:
    """Refuse a long text before mammoth, which is slow. Text that the XML stores twice counts once."""
    for name in archive.namelist():
        if re.fullmatch(r"word/document\d*\.xml", name):
            body = xml_member(archive, name)
            etree.strip_elements(body, "{*}Fallback", "{*}moveFrom")
            check_length("".join(part.text or " " for part in body.iter("{*}p", "{*}t")))


def _has_text(archive: zipfile.ZipFile, names: str) -> bool:
    """Whether any part whose name matches has text other than a page number."""
    parts = (xml_member(archive, name) for name in archive.namelist() if re.fullmatch(names, name))
    return any(
        not _PAGE_LABEL.fullmatch("".join(run.text or "" for run in part.iter("{*}t"))) for part in parts
    )
