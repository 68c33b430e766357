"""Word's own footnotes, which python-docx lacks."""

from typing import Any

from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import XmlPart
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Pt
from docx.text.paragraph import Paragraph

_SEPARATORS = (("-1", "separator"), ("0", "continuationSeparator"))


class Footnotes:
    def __init__(self, document: Document) -> None:
        self._document, self._count = document, 0
        self._notes: Any = parse_xml(f"<w:footnotes {nsdecls('w')}/>")
        package: Any = document.part.package
        part = XmlPart(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, self._notes, package)
        document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
        styles: Any = document.styles
        self._text = styles.add_style("footnote text", WD_STYLE_TYPE.PARAGRAPH, builtin=True)
        self._text.font.size, self._text.paragraph_format.space_after = Pt(8), Pt(2)
        self._text.paragraph_format.line_spacing = 1
        self._mark = styles.add_style("footnote reference", WD_STYLE_TYPE.CHARACTER, builtin=True)
        self._mark.font.superscript = True
        for number, kind in _SEPARATORS:
            self._note(number, type=kind).add_run().element.append(OxmlElement(f"w:{kind}"))

    def add(self, paragraph: Paragraph, text: str) -> None:
        self._count += 1
        reference = OxmlElement("w:footnoteReference", {qn("w:id"): str(self._count)})
        paragraph.add_run(style=self._mark).element.append(reference)
        note = self._note(str(self._count))
        note.style = self._text
        note.add_run(style=self._mark).element.append(OxmlElement("w:footnoteRef"))
        note.add_run(f" {text}")

    def _note(self, number: str, **more: str) -> Paragraph:
        attributes = {qn(f"w:{name}"): value for name, value in {"id": number, **more}.items()}
        self._notes.append(note := OxmlElement("w:footnote", attributes))
        paragraph: Any = OxmlElement("w:p")
        note.append(paragraph)
        return Paragraph(paragraph, self._document)
