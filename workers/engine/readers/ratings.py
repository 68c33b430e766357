"""The column of a table of reviews that holds their ratings."""

import re
from collections.abc import Sequence

from summaries.core.document import Rating
from workers.engine.readers.table_rows import TableRow

_LABEL = re.compile(r"rating|\bstars?(?![a-z])|score|^overall$|bewertung|sterne|评分|星级", re.IGNORECASE)
# "4", "4,5", "4/5", "4.0 out of 5 stars" or "★★★★☆"
_VALUE = re.compile(r"(10|\d)(?:[.,](\d)\d?)?(?: ?/ ?\d+| ?[^\W\d].*)?|([★⭐\ufe0f]+)☆*")
_LEAST_READ = 0.9  # of a column's filled cells


def ratings_in(names: Sequence[str], rows: Sequence[TableRow]) -> list[Rating]:
    """From the first column that is named so and holds numbers from 0 to 10."""
    for index in (index for index, name in enumerate(names) if _LABEL.search(name.replace("_", " "))):
        cells = [(row.number, cell) for row in rows if (cell := row.cell(index))]
        read = [(number, found) for number, cell in cells if (found := _VALUE.fullmatch(cell))]
        if read and len(read) >= _LEAST_READ * len(cells):
            return [Rating(number, _tenths(found)) for number, found in read]
    return []


def _tenths(found: re.Match[str]) -> int:
    whole, tenth, stars = found.groups("0")
    return 10 * (int(whole) + stars.count("★") + stars.count("⭐")) + int(tenth)
