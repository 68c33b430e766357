"""A contract, a slide show and a workbook with all that can mislead, and their copies."""

import datetime
import shutil
import subprocess

import docx
import openpyxl
import pptx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from openpyxl.styles import Font
from pptx.util import Inches

needs_libreoffice = pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
XMLNS = nsdecls("w", "m", "w14")
CLAUSES = "".join(
    f'<w:lvl w:ilvl="{level}"><w:start w:val="1"/><w:numFmt w:val="{kind}"/><w:lvlText w:val="{text}"/>'
    f'<w:pPr><w:ind w:left="{720 * (level + 1)}" w:hanging="500"/></w:pPr></w:lvl>'
    for level, (kind, text) in enumerate([("decimal", "%1."), ("decimal", "%1.%2"), ("lowerLetter", "(%3)")])
)


def saved_as(path, *endings):
    """LibreOffice's copies, beside the file."""
    for ending in endings:
        profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
        command = ["soffice", profile, "--headless", "--convert-to", ending, "--outdir", path.parent, path]
        subprocess.run(command, check=True, capture_output=True)


def add(document, *pieces):
    """A piece is text, raw XML, or a pair of text and settings of its font."""
    paragraph = document.add_paragraph()
    for piece in pieces:
        text, settings = (piece, {}) if isinstance(piece, str) else piece
        if text.startswith("<"):
            paragraph._p.append(parse_xml(text.replace(">", f" {XMLNS}>", 1)))
            continue
        run = paragraph.add_run(text, settings.get("style"))
        for name in settings.keys() - {"style"}:
            setattr(run.font, name, settings[name])
    return paragraph


def box(is_ticked):
    return (
        f'<w:sdt><w:sdtPr><w14:checkbox><w14:checked w14:val="{int(is_ticked)}"/></w14:checkbox></w:sdtPr>'
        f"<w:sdtContent><w:r><w:t>{'☒' if is_ticked else '☐'}</w:t></w:r></w:sdtContent></w:sdt>"
    )


def add_table(document, *rows):
    table = document.add_table(len(rows), len(rows[0]), "Table Grid")
    for row, texts in zip(table.rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text


def make_contract(path):
    document = docx.Document()
    document.styles.add_style("Mark", WD_STYLE_TYPE.CHARACTER).font.superscript = True
    numbering = document.part.numbering_part.element
    numbering.insert(0, parse_xml(f'<w:abstractNum {XMLNS} w:abstractNumId="70">{CLAUSES}</w:abstractNum>'))
    numbering.append(parse_xml(f'<w:num {XMLNS} w:numId="70"><w:abstractNumId w:val="70"/></w:num>'))
    document.add_heading("Lease of the boathouse", 0)
    add(document, "Rent is due within ", ("30", {"strike": True}), "45 days of each invoice.")
    add(document, "The club may keep ", ("five", {"double_strike": True}), "twelve boats there.")
    add(document, "The deposit is $150", ("2", {"style": "Mark"}), " in all.")
    add(document, "The water may hold 50 ", ("m", {"name": "Symbol"}), "g of lead a litre.")
    add(document, ("Ask for more if they agree. ", {"hidden": True}), "The lease runs for two years.")
    date = '<w:fldSimple w:instr="DOCPROPERTY Signed"><w:r><w:t>3 May</w:t></w:r></w:fldSimple>'
    add(document, "It was signed on ", date, " by both.")
    for level, text in [
        (0, "Use of the boathouse"),
        (1, "The club must not:"),
        (2, "store fuel in the loft;"),
        (2, "sublet any berth."),
        (1, "The owner repairs the roof."),
    ]:
        numbered = add(document, text)._p.get_or_add_pPr().get_or_add_numPr()
        numbered.get_or_add_ilvl().val, numbered.get_or_add_numId().val = level, 70
    add(document, "The owner has chosen as follows.")
    add(document, box(False), " The lease renews each year.")
    add(document, box(True), " The lease ends on its last day.")
    add(document, "The charges are these.")
    add_table(document, ["Item", "Monthly", "Yearly"], ["Berth", "£40", "£400"], ["Locker", "£5", "£50"])
    add(document, "The survey found the following.")
    add_table(
        document,
        [
            "Roof",
            "Four of the twelve rafters above the slipway have rotted through. They will be replaced in May.",
        ],
        ["Doors", "The doors on the river side no longer close at high water. New hinges have been ordered."],
    )
    add(document, "Both parties keep a copy.")
    document.save(path)


def make_slides(path):
    show = pptx.Presentation()
    slide = show.slides.add_slide(show.slide_layouts[1])
    slide.shapes.title.text = "What we will not do"
    body = slide.placeholders[1].text_frame
    body.text = "Close the northern branch"
    point = body.add_paragraph()
    for text, strike in [
        ("Raise the fee above ", "noStrike"),
        ("30", "sngStrike"),
        ("45 pounds", "noStrike"),
    ]:
        run = point.add_run()
        run.text = text
        run._r.get_or_add_rPr().set("strike", strike)
    slide = show.slides.add_slide(show.slide_layouts[5])
    slide.shapes.title.text = "Sales"
    table = slide.shapes.add_table(3, 3, Inches(1), Inches(2), Inches(8), Inches(2)).table
    for row, texts in enumerate([["Branch", "2025", "2026"], ["North", "120", "90"], ["South", "80", "140"]]):
        for column, text in enumerate(texts):
            table.cell(row, column).text = text
    show.save(path)


def make_workbook(path):
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title = "Budget"
    for row in [
        ["Harbour budget"],
        [],
        ["Item", "Cost", "Share", "Due", "Margin"],
        ["Dredging", 48500.5, 0.155, datetime.date(2027, 2, 1), 7],
        ["Cranes", 900, 0.5, datetime.date(2027, 3, 1), 8],
        ["Fenders", -1200, 0.02, datetime.date(2027, 4, 1), 9],
        ["Lights", 300, 0.01, datetime.date(2027, 5, 1), 9],
    ]:
        sheet.append(row)
    for row in sheet["B4:D7"]:
        for cell, shown in zip(row, ['"£"#,##0.00;("£"#,##0.00)', "0.0%", "d mmmm yyyy"], strict=True):
            cell.number_format = shown
    for cell in sheet[7]:
        cell.font = Font(strike=True)
    sheet.row_dimensions[5].hidden = sheet.column_dimensions["E"].hidden = True
    book.create_sheet("Notes").append(["The board approved this budget in January."])
    secret = book.create_sheet("Salaries")
    secret.append(["The master earns most."])
    secret.sheet_state = "hidden"
    book.save(path)
