"""The rows of a sheet, and how they are split from a CSV or TSV file, whichever program saved it."""

import csv
import io
import re
from collections import Counter
from itertools import islice
from typing import NamedTuple

from summaries.core import limits
from summaries.core.errors import InputError

MAX_COLUMNS = 16_384  # as in a spreadsheet
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
_DELIMITERS = "\t;,|"  # in a tie, the one that prose is least likely to hold
_SAMPLE_ROWS = 200
_MOST_LAID_OUT = 10 * limits.MAX_CELLS


class TableRow(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: list[str]
    spans: tuple[tuple[int, int], ...] = ()  # the first and last column of each merged cell
    is_bold: bool = False

    def cell(self, index: int) -> str:
        return self.cells[index].strip() if index < len(self.cells) else ""


def split_rows(text: str) -> tuple[list[TableRow], str]:
    """The rows that hold anything, and the delimiter."""
    csv.field_size_limit(limits.MAX_FILE_BYTES)
    if stated := _SEPARATOR_LINE.match(text):
        text, delimiter = text[stated.end() :], stated[1]
    else:
        # csv.Sniffer is misled by title rows and by the commas of prose.
        fits = {delimiter: _fit(text, delimiter) for delimiter in _DELIMITERS}
        delimiter = max(fits, key=fits.__getitem__)
        if not fits[delimiter]:
            return _single_column(text), ","
    try:
        return _parse(text, delimiter), delimiter
    except InputError:
        if delimiter != "\t":
            raise
        # Databases write TSV with no quoting, so a quotation mark is only a character there.
        lines = enumerate(re.split(r"\r\n?|\n", text), 1)
        return [TableRow(number, line.split("\t")) for number, line in lines if line.strip()], delimiter


def check_area(cells: int) -> None:
    """Rows are laid out with their empty cells, so a few scattered ones could fill the memory."""
    if cells > _MOST_LAID_OUT:
        raise InputError("The sheet's cells are scattered too widely to be read as a table.")


def _parse(text: str, delimiter: str) -> list[TableRow]:
    rows, number = [], 0
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, strict=True, skipinitialspace=True
    )
    try:
        for number, cells in enumerate(reader, 1):
            if any(map(str.strip, cells)):
                rows.append(TableRow(number, cells))
    except csv.Error as error:
        raise InputError(
            f"Row {number + 1} has a quotation mark that is not closed, or text after a closing one. "
            "Correct it, or save the file again from a spreadsheet."
        ) from error
    return rows


def _single_column(text: str) -> list[TableRow]:
    try:
        return _parse(text, "\x1f")  # a delimiter that does not occur
    except InputError:
        lines = enumerate(re.split(r"\r\n?|\n", text), 1)
        return [TableRow(number, [line]) for number, line in lines if line.strip()]


def _fit(text: str, delimiter: str) -> float:
    """How evenly the delimiter divides the rows. Zero if it is only punctuation."""
    reader = csv.reader(io.StringIO(text[:1_000_000], newline=""), delimiter=delimiter)
    rows = list(islice((cells for cells in reader if any(map(str.strip, cells))), _SAMPLE_ROWS))
    divided = [cells for cells in rows if len(cells) > 1]
    if not divided:
        return 0
    commonest = Counter(map(len, divided)).most_common(1)[0][1]
    is_spaced = all(cell.startswith(" ") for cells in divided for cell in cells[1:] if not cell[:1].isdigit())
    looks_like_prose = delimiter != "\t" and is_spaced and any(cells[1].startswith(" ") for cells in divided)
    if looks_like_prose and (len(rows[0]) == 1 or commonest < len(rows)):
        has_labels = all(len(cell.split()) <= 2 for cell in divided[0])
        if not has_labels or len(divided) < 0.8 * len(rows):
            return 0
    elif len(divided) < len(rows) / 3:
        return 0
    return (len(divided) + commonest) / len(rows) / (2 if looks_like_prose else 1)
