"""The changes between two versions as a Word file: the summary with footnotes, then a table of them all."""

from io import BytesIO

import docx
from django.utils.timezone import now
from docx.document import Document
from docx.enum.section import WD_ORIENT
from docx.oxml import OxmlElement
from docx.shared import Inches, Pt, RGBColor
from docx.table import _Cell

from summaries.core.changes.lines import further_line
from summaries.exports.cited import one_line
from summaries.exports.footnotes import Footnotes
from summaries.exports.word import describe
from summaries.presentation.changes import Quotation, Versions

_SMALL = Pt(9)
_COLUMNS = {"Change": Inches(1.7), "Old": Inches(3.9), "New": Inches(3.9)}
_STRUCK, _INSERTED = RGBColor(0xA5, 0x30, 0x1F), RGBColor(0x1D, 0x5C, 0x55)


def changes_as_docx(versions: Versions) -> bytes:
    document, report = docx.Document(), versions.report
    title = one_line(f"What changed: {versions.new.document.title}")
    describe(document, title, now(), versions.new.content.language)
    section = document.sections[0]
    section.orientation, section.page_width, section.page_height = (
        WD_ORIENT.LANDSCAPE,
        Inches(11),
        Inches(8.5),
    )
    section.left_margin = section.right_margin = Inches(0.75)
    document.add_heading(title, 0)
    for side, item in (("Old", versions.old), ("New", versions.new)):
        document.add_paragraph(one_line(f"{side}: {item.document.title} ({item.document.file_name})"))
    document.add_heading(report.overview)
    footnotes = Footnotes(document)
    for line in report.summary:
        shown = versions.shown(line.change)
        places = "; ".join(one.citation for one in shown.quotations)
        footnotes.add(
            document.add_paragraph(one_line(line.text), "List Bullet"), f"Change {shown.number}. {places}."
        )
    if report.further:
        document.add_paragraph(further_line(report.further))
    if versions.notes:
        document.add_heading("Notes on the reading", 2)
        for note in ["What was not read was not compared.", *versions.notes]:
            document.add_paragraph().add_run(one_line(note)).font.size = _SMALL
    if report.changes:
        document.add_heading("Every change")
        _add_table(document, versions)
    file = BytesIO()
    document.save(file)
    return file.getvalue()


def _add_table(document: Document, versions: Versions) -> None:
    table = document.add_table(1, len(_COLUMNS), "Table Grid")
    table.autofit = False
    header = table.rows[0]
    header._tr.get_or_add_trPr().append(OxmlElement("w:tblHeader"))  # repeats it on each page
    for column, cell, (name, width) in zip(table.columns, header.cells, _COLUMNS.items(), strict=True):
        column.width = cell.width = width
        cell.paragraphs[0].add_run(name).bold = True
        cell.paragraphs[0].paragraph_format.keep_with_next = True
    for shown in map(versions.shown, range(len(versions.report.changes))):
        label, old, new = table.add_row().cells
        label.text = one_line(f"{shown.number}. {shown.change.label}")
        if shown.change.is_in_same_words:
            label.add_paragraph(one_line(shown.line))
        for cell, quotation in ((old, shown.old), (new, shown.new)):
            if quotation:
                _quote(cell, quotation, cell is old)


def _quote(cell: _Cell, quotation: Quotation, is_old: bool) -> None:
    paragraph = cell.paragraphs[0]
    for text, differs in quotation.runs:
        # Bars keep the spaces at a run's ends through the cleaning.
        font = paragraph.add_run(one_line(f"|{text}|")[1:-1]).font
        if differs:
            font.strike, font.underline = is_old, not is_old
            font.color.rgb = _STRUCK if is_old else _INSERTED
    if quotation.place:
        place = cell.add_paragraph().add_run(quotation.place.capitalize())
        place.italic, place.font.size = True, _SMALL
