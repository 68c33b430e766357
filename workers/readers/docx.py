"""Word documents, with tracked changes as if accepted."""

import io
import posixpath
import re
import zipfile
from collections import defaultdict
from pathlib import Path
from uuid import uuid4

import mammoth
from lxml import etree

from workers.engine.text.build import check_length
from workers.engine.text.draft import Draft
from workers.readers.containers import guarded, name_of, xml_member
from workers.readers.docx_numbers import write_numbers
from workers.readers.docx_runs import Styles, simplify_runs, text_run
from workers.readers.graphics import GRAPHIC_TAGS, Graphics, is_foreign
from workers.readers.html_blocks import HIDDEN_NOTE, draft_from_html, mark_unstyled_headings
from workers.readers.inner_pictures import InnerPictures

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
        *(
            f"p[style-name='List {kind}{suffix}'] => {'ul > li > ' * (level - 1)}ul > li:fresh"
            for kind in ("Bullet", "Number", "Continue")
            for level, suffix in enumerate(("", " 2", " 3", " 4", " 5"), 1)
        ),
        *(f"p[style-name='Heading {level}'] => h6:fresh" for level in (7, 8, 9)),
    ]
)
_SKIPPED_PARTS = {
    r"word/(?:header|footer)\d*\.xml": "Page headers and footers were left out.",
    r"word/comments\.xml": "Comments were left out.",
}
_SKIPPED_GRAPHICS = "Some charts, diagrams or drawings were not read."
_SKIPPED_ELEMENTS = {
    "altChunk": "An embedded document was not read. Saving the file again in Word makes it readable.",
    "v:": _SKIPPED_GRAPHICS,
}
_SKIPPED_OTHER = "Part of the document is in a form that could not be read."
# Any other warning of mammoth's may mean a loss.
_HARMLESS = re.compile(
    r"\bstyle\b|unlikely to display|cell merging"
    r"|w:(?:tblPrEx|perm(?:Start|End)|smartTagPr|customXmlPr|sdtEndPr)"
    r"|v:(?:fill|stroke|path|line|formulas)|office:office\}|office-word:"
)
_TEXT_PARTS = re.compile(r"word/(?:document\d*|footnotes|endnotes)\.xml")
_PAGE_LABEL = re.compile(r"[\W\d]*(?:page[\W\d]*(?:of[\W\d]*)?)?", re.IGNORECASE)


def read(path: Path) -> Draft:
    with guarded(path, ".docx", "a Word document"), zipfile.ZipFile(path) as archive:
        notes = [note for names, note in _SKIPPED_PARTS.items() if _has_text(archive, names)]
        pictures, inserts = InnerPictures(archive), _Inserts()
        converted = mammoth.convert_to_html(
            _as_shown(archive, notes, pictures, inserts),
            style_map=_STYLE_MAP,
            include_embedded_style_map=False,
            convert_image=lambda image: [mammoth.html.element("img")],
        )
    markup = converted.value.replace("<ol>", "<ul>").replace("</ol>", "</ul>")  # numbered already
    draft = draft_from_html(inserts.filled(markup))
    pictures.restate(draft.notes)
    mark_unstyled_headings(draft)
    skipped = sorted({one.message for one in converted.messages if not _HARMLESS.search(one.message)})
    for message in skipped:
        notes.append(
            next((note for cue, note in _SKIPPED_ELEMENTS.items() if cue in message), _SKIPPED_OTHER)
        )
    draft.notes += notes
    return draft


class _Inserts:
    """HTML that mammoth cannot make. A mark that no document holds keeps its place."""

    def __init__(self) -> None:
        self._mark = uuid4().hex
        self._markup: list[str] = []

    def add_after(self, paragraph: etree._Element, markup: str) -> None:
        paragraph.addnext(holder := etree.Element(paragraph.tag))
        holder.append(text_run(paragraph, f"{self._mark}{len(self._markup)};"))
        self._markup.append(markup)

    def filled(self, markup: str) -> str:
        return re.sub(rf"{self._mark}(\d+);", lambda mark: self._markup[int(mark[1])], markup)


def _as_shown(
    archive: zipfile.ZipFile, notes: list[str], pictures: InnerPictures, inserts: _Inserts
) -> io.BytesIO:
    """A copy without pictures, whose text is as Word shows it."""
    names = archive.namelist()
    styles = Styles(xml_member(archive, "word/styles.xml") if "word/styles.xml" in names else None)
    with zipfile.ZipFile(copy := io.BytesIO(), "w") as shown:
        for name in dict.fromkeys(names):
            if _TEXT_PARTS.fullmatch(name):
                root = xml_member(archive, name)
                _drop_doubles(root)
                check_length(
                    "".join(part.text or " " for part in root.iter("{*}p", "{*}t"))
                )  # mammoth is slow
                notes += [HIDDEN_NOTE] * simplify_runs(root, styles)
                if "word/numbering.xml" in names:
                    write_numbers(root, xml_member(archive, "word/numbering.xml"), styles)
                graphics = Graphics(archive, _related(archive, name), pictures)
                _insert_graphics(root, graphics, inserts)
                if graphics.has_unread or any(map(is_foreign, root.iter("{*}graphicData"))):
                    notes.append(_SKIPPED_GRAPHICS)
                shown.writestr(name, etree.tostring(root))
            elif name.endswith((".xml", ".rels")):
                shown.writestr(name, archive.read(name))
    return copy


def _related(archive: zipfile.ZipFile, name: str) -> dict[str, str]:
    """The members that a part refers to, by id."""
    folder, base = posixpath.split(name)
    if (listing := f"{folder}/_rels/{base}.rels") not in archive.namelist():
        return {}
    return {
        one.get("Id"): posixpath.normpath(posixpath.join(folder, one.get("Target", ""))).lstrip("/")
        for one in xml_member(archive, listing)
    }


def _insert_graphics(root: etree._Element, graphics: Graphics, inserts: _Inserts) -> None:
    """After their paragraph, since one may be anchored in mid-sentence."""
    found: dict[etree._Element, list[str]] = defaultdict(list)
    for element in root.iter(*GRAPHIC_TAGS):
        around = list(element.iterancestors("{*}p", "{*}del"))
        if around and all(name_of(one) == "p" for one in around):
            found[around[0]].append(graphics.html_of_one(element))
    for paragraph, markup in found.items():
        if any(markup):
            inserts.add_after(paragraph, "".join(markup))


def _drop_doubles(root: etree._Element) -> None:
    """Text that the XML stores twice. mammoth reads the fallback, so a text box with none is given one."""
    for choices in root.iter("{*}AlternateContent"):
        if any(one.get("uri", "").endswith("/chartex") for one in choices.iter("{*}graphicData")):
            etree.strip_elements(choices, "{*}Fallback")  # a picture that says the chart is not available
        if choices.find("{*}Fallback") is None and len(choices):
            choices[0].tag = choices[0].tag.replace("}Choice", "}Fallback")
    etree.strip_elements(root, "{*}Choice", "{*}moveFrom", with_tail=False)
    for drawing in list(root.iter("{*}drawing")):
        if boxes := drawing.findall(".//{*}txbxContent"):
            drawing.tag, drawing[:] = drawing.tag.replace("}drawing", "}pict"), boxes


def _has_text(archive: zipfile.ZipFile, names: str) -> bool:
    """Whether any part whose name matches has text other than a page number."""
    parts = (xml_member(archive, name) for name in archive.namelist() if re.fullmatch(names, name))
    return any(
        not _PAGE_LABEL.fullmatch("".join(run.text or "" for run in part.iter("{*}t"))) for part in parts
    )
