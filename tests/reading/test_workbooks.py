import datetime
import io

import openpyxl
import pytest

from tests.reading.saved_files import read
from tests.reading.views import sentences
from workers.readers.cell_formats import formatted


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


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
