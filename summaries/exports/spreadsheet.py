"""CSV of many summaries, one a row."""

import csv
import re
from collections.abc import Iterable
from io import StringIO
from itertools import zip_longest

from summaries.core.words import count_words
from summaries.exports.cited import cite, one_line
from summaries.exports.plain import body, source_lines
from summaries.models import Status, Summary
from summaries.presentation.overview import overview_of

COLUMNS = (
    "id title files method focus created_utc status error words text cited_text sources notes models about"
).split()

# An Excel cell holds 32,767 UTF-16 units. An emoji takes two, and so does an escaped formula sign.
CELL_CHARACTERS = 16_000
# Where a formula could start. Excel in some locales also begins a cell after a semicolon or a line end.
_BEFORE_FORMULA = re.compile(r'(?:^\s*|[;\n]"*)(?=[-=+@＝＋－＠])')


def as_csv(summaries: Iterable[Summary]) -> str:
    file = StringIO()
    file.write("\ufeff")  # without it, Excel reads the file in the system's old code page
    writer = csv.writer(file, quoting=csv.QUOTE_ALL)
    writer.writerow(COLUMNS)
    for summary in summaries:
        cells = _cells(summary)
        # What a cell cannot hold continues in the next row, under the same id.
        for row in zip_longest(*(_pieces(cells.get(name, "")) for name in COLUMNS[1:]), fillvalue=""):
            writer.writerow([summary.id, *(_BEFORE_FORMULA.sub(r"\g<0>'", cell) for cell in row)])
    return file.getvalue()


def _cells(summary: Summary) -> dict[str, str]:
    overview = overview_of(summary)
    cells = {
        "title": one_line(overview.title),
        "files": "\n".join(one_line(document.file_name) for document in overview.documents),
        "method": summary.method,
        "focus": one_line(summary.options["focus"]),
        "created_utc": f"{summary.created_at:%Y-%m-%d %H:%M:%S}",
        "status": overview.status.value,
        "error": one_line(overview.error),
    }
    if summary.status != Status.SUCCEEDED:
        return cells
    cited = cite(summary)
    return cells | {
        "words": str(count_words(cited.result.text)),
        "text": "\n".join(map(one_line, cited.result.with_warnings().text.splitlines())),
        "cited_text": body(cited),
        "sources": "\n".join(source_lines(cited)),
        "notes": "\n".join(cited.notes),
        "models": one_line(cited.models),
        "about": cited.about,
    }


def _pieces(cell: str) -> list[str]:
    return [cell[start : start + CELL_CHARACTERS] for start in range(0, len(cell), CELL_CHARACTERS)]
