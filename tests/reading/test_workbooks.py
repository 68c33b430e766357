import datetime
import io
import zipfile

import pytest
from openpyxl.styles import Font
from openpyxl.worksheet.table import Table

from summaries.core import limits
from summaries.core.errors import InputError
from tests.reading.saved_files import archive, read
from tests.reading.sheet_files import spreadsheet, workbook
from tests.reading.views import sentences
from workers.readers.cell_formats import formatted


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (0.125, "0%", "13%"),
        (1234.5, "#,##0.00 [$€-407]", "1,234.50 €"),
        (-1200, '_($* #,##0_);_($* \\(#,##0\\);_($* "-"_)', "$(1,200)"),
        (0, '_($* #,##0_);_($* \\(#,##0\\);_($* "-"_)', "$-"),
        (-5, "0;[Red]0", "-5"),
        (2_500_000, '0.0,,"m"', "2.5m"),
        (42, "00000", "00042"),
        (datetime.datetime(2027, 2, 1), "mm/dd/yy", "1 February 2027"),
        (datetime.datetime(2027, 2, 1), "mmm-yy", "February 2027"),
        (datetime.timedelta(hours=26, minutes=5), "[h]:mm", "26:05"),
        (865_000, '[>=1000000]$0.0,,"M";[>=1000]$0,"K";$0', "$865K"),
        (-865_000, '[>=1000000]$0.0,,"M";[>=1000]$0,"K";$0', "-$865000"),
        (-0.018, "[Color10][>0]▲0.0%;[Red][<0]▼0.0%;0.0%", "▼1.8%"),
        (5, '0" days; net"', "5 days; net"),
        (1.5, "# ?/?", "1 1/2"),
        (123456789012345, "General", "123456789012345"),
        (1e300, "0.00", "1e+300"),
        ("Ito", '"Dr "@', "Dr Ito"),
        (datetime.datetime(2027, 3, 9, 14, 30), "h:mm", "14:30"),
        (datetime.datetime(2027, 3, 9, 14, 30), "m/d/yy h:mm AM/PM", "9 March 2027 2:30 PM"),
        (datetime.datetime(2027, 3, 9), '"Paid by "dd"/"mm"/"yyyy', "Paid by 9 March 2027"),
        (datetime.time(0, 4, 5), "mm:ss", "04:05"),
    ],
)
def test_a_value_is_shown_in_its_format(value, number_format, shown):
    assert formatted(value, number_format) == shown


def test_a_sheet_of_reviews_reads_as_its_csv_does(tmp_path):
    rows = [["Stars", "Review"], [5, "The ferry left on time."], [1, "The deck was wet and cold."]]
    csv = "\n".join(f"{stars},{text}" for stars, text in rows).encode()
    assert read(tmp_path, "a.xlsx", workbook(*rows)) == read(tmp_path, "a.csv", csv)


def test_a_formula_that_was_never_calculated_is_marked(tmp_path):
    document = read(
        tmp_path, "a.xlsx", workbook(["Item", "Each", "All"], ["Rope", 4, 8], ["Chain", 5, "=B3*2"])
    )
    assert sentences(document) == ["Item: Rope; Each: 4; All: 8"]
    assert document.text.endswith("All: ⍰")


COSTS = [["Item", "Cost"], ["Rope", 4]]


def parts_of(content):
    with zipfile.ZipFile(io.BytesIO(content)) as file:
        return {name: file.read(name) for name in file.namelist()}


def test_only_filled_cells_are_counted(tmp_path, monkeypatch):
    def shade(sheet):
        for row in range(1, 50):
            sheet.cell(row, 4).font = Font(italic=True)

    monkeypatch.setattr(limits, "MAX_CELLS", 4)
    parts = parts_of(workbook(*COSTS, change=shade))
    merged = b'</sheetData><mergeCells><mergeCell ref="B2:XFD1048576"/></mergeCells>'
    parts["xl/worksheets/sheet1.xml"] = parts["xl/worksheets/sheet1.xml"].replace(b"</sheetData>", merged)
    assert sentences(read(tmp_path, "a.xlsx", archive(parts))) == ["Item: Rope; Cost: 4"]
    with pytest.raises(InputError, match="4 filled cells"):
        read(tmp_path, "a.xlsx", workbook(*COSTS, ["Tar", 5]))


def test_a_strict_workbook(tmp_path):
    parts = parts_of(workbook(*COSTS))
    for name in (b"spreadsheetml", b"officeDocument"):
        old, new = b"schemas.openxmlformats.org/%s/2006/" % name, b"purl.oclc.org/ooxml/%s/" % name
        parts = {name: part.replace(old, new) for name, part in parts.items()}
    assert sentences(read(tmp_path, "a.xlsx", archive(parts))) == ["Item: Rope; Cost: 4"]


def test_a_text_box_is_read_after_the_cells(tmp_path):
    runs = '<r><t>The fair is </t></r><r><rPr strike="sngStrike"/><t>on</t></r><r><t>off.</t></r>'
    link = '<Relationship Id="a" Type="x/drawing" Target="../drawings/d.xml"/>'
    parts = parts_of(workbook(*COSTS)) | {
        "xl/drawings/d.xml": f"<wsDr><a><from><row>6</row></from><sp><p>{runs}</p></sp></a></wsDr>",
        "xl/worksheets/_rels/sheet1.xml.rels": f"<Relationships>{link}</Relationships>",
    }
    document = read(tmp_path, "a.xlsx", archive(parts))
    assert sentences(document) == ["Item: Rope; Cost: 4", "The fair is off."]
    assert document.place_at(document.sentences[1].start) == "row 7"


def test_a_shape_is_no_part_of_the_cell_that_it_is_anchored_to(tmp_path):
    shape = "<draw:custom-shape><text:p>The fair is off.</text:p></draw:custom-shape>"
    cell = f"<table:table-cell><text:p>Rope</text:p>{shape}</table:table-cell>"
    row = f"<table:table-row>{cell}</table:table-row>"
    assert sentences(read(tmp_path, "a.ods", spreadsheet(row))) == ["Rope", "The fair is off."]


def test_merged_labels_reach_only_their_own_rows_and_columns(tmp_path):
    def merge(sheet):
        for cells in ("A1:E1", "C2:D2", "A4:A5"):
            sheet.merge_cells(cells)

    rows = [["Dues"], ["", "", "May"], ["Port", "Quay", "Plan", "Paid", "Boats"], ["North", "Old", 1, 2, 3]]
    assert sentences(read(tmp_path, "a.xlsx", workbook(*rows, ["", "New", 4, 5, 6], change=merge))) == [
        "Dues",
        "Port: North; Quay: Old; May Plan: 1; May Paid: 2; Boats: 3",
        "Port: North; Quay: New; May Plan: 4; May Paid: 5; Boats: 6",
    ]


def test_a_bold_row_heads_a_new_table_of_words(tmp_path):
    def embolden(sheet):
        for cell in (*sheet[1], *sheet[4]):
            cell.font = Font(bold=True)

    rows = [["Task", "Owner"], ["Paint", "Ann"], [], ["Boat", "Berth"], ["Tern", "East"]]
    document = read(tmp_path, "a.xlsx", workbook(*rows, change=embolden))
    assert sentences(document) == ["Task: Paint; Owner: Ann", "Boat: Tern; Berth: East"]


def test_tables_that_the_file_defines_are_parted_where_they_touch(tmp_path):
    def define(sheet):
        sheet.add_table(Table(displayName="Income", ref="A1:B2"))
        sheet.add_table(Table(displayName="Spending", ref="C1:D2"))

    content = workbook(["Income", "Amount", "Spending", "Cost"], ["Fees", 8, "Roof", 7], change=define)
    assert sentences(read(tmp_path, "a.xlsx", content)) == [
        "Income: Fees; Amount: 8",
        "Spending: Roof; Cost: 7",
    ]
