from datetime import datetime
from io import BytesIO

import docx
from docx.document import Document
from docx.oxml.ns import qn
from docx.shared import Pt

from summaries.exports.cited import CitedParagraph, CitedText
from summaries.exports.footnotes import Footnotes

_MAX_PROPERTY_CHARACTERS = 255
_SMALL = Pt(9)
# The template's East Asian language is Japanese, whose fonts lack many Chinese characters.
_EAST_ASIAN_LANGUAGES = {"zh": "zh-CN", "ja": "ja-JP", "ko": "ko-KR"}


def as_docx(cited: CitedText) -> bytes:
    document = docx.Document()
    describe(document, cited.title, cited.written_at, cited.overview.contents[0].language)
    document.add_heading(cited.title, 0)
    about = document.add_paragraph().add_run(cited.about)
    about.font.size, about.italic = _SMALL, True
    if cited.subtitle:
        document.add_paragraph(cited.subtitle)
    footnotes = Footnotes(document)
    for paragraph in cited.paragraphs:
        _add_paragraph(document, paragraph, footnotes)
    for name, lines in (("Notes", cited.notes), ("Appendix", cited.appendix)):
        if lines:
            document.add_heading(name)
        for line in lines:
            document.add_paragraph().add_run(line).font.size = _SMALL
    file = BytesIO()
    document.save(file)
    return file.getvalue()


def _add_paragraph(document: Document, paragraph: CitedParagraph, footnotes: Footnotes) -> None:
    if paragraph.heading:
        document.add_heading(paragraph.heading)
    prose = document.add_paragraph(paragraph.lead, "List Bullet" if paragraph.is_point else None)
    for place, sentence in enumerate(paragraph.sentences):
        gap = "\n" if place and sentence.starts_line else " " * bool(prose.runs)
        prose.add_run(gap + sentence.text)
        footnotes.add(prose, " ".join(sentence.footnote))
    for figures in paragraph.disputes:
        document.add_paragraph("Sources differ", "Caption").paragraph_format.keep_with_next = True
        table = document.add_table(2, len(figures), "Table Grid")
        for column, figure in enumerate(figures):
            table.cell(0, column).paragraphs[0].add_run(figure.text).bold = True
            table.cell(1, column).paragraphs[0].add_run(figure.sources).font.size = _SMALL
        document.add_paragraph()


def describe(document: Document, title: str, written_at: datetime, language: str) -> None:
    properties = document.core_properties
    properties.title = title[:_MAX_PROPERTY_CHARACTERS]
    properties.author = properties.comments = ""
    properties.created = properties.modified = written_at

    east_asian = _EAST_ASIAN_LANGUAGES.get(language, "zh-CN")
    for element in (
        *document.settings.element.xpath("w:themeFontLang"),
        *document.styles.element.xpath("w:docDefaults//w:lang"),
    ):
        element.set(qn("w:eastAsia"), east_asian)
