"""The column of a table of reviews that holds their ratings."""

import re
from collections.abc import Sequence

from summaries.core.document import Rating
from workers.readers.table_rows import TableRow

# The surest first. A name ends in its noun, so "Rating count" is no rating, and a score may be of anything.
_NAMES = [
    re.compile(rf"{name}\W*(?:\(.*\)|out of \d+|\d+\W\d+)?$", re.IGNORECASE)
    for name in (
        r"(?:\b(?:ratings?|stars?|sterne)|(?-i:Rating|Stars)|bewertung|评分|星级)",
        r"^(?:overall|(?:(?:review|reviewer|overall|user|customer|satisfaction)\W?)?score)",
    )
]
# "4", "4,5", "4/5", "4.0 out of 5 stars" or "★★★★☆"
_VALUE = re.compile(
    r"(?P<figure>\d{1,3}(?:[.,]\d+)?)(?: ?(?:/|out of|von) ?(?P<scale>[1-9]\d{0,2}))?(?: ?[^\W\d].*)?"
    r"|[★⭐\ufe0f]+☆*"
)
_FILLED = re.compile(r"[\d★⭐]")  # which "N/A" is not
_LEAST_READ = 0.9  # of a column's filled cells


def ratings_in(names: Sequence[str], rows: Sequence[TableRow]) -> list[Rating]:
    """From the first column that is named so and holds ratings."""
    plain = [name.replace("_", " ") for name in names]
    for index in (index for one in _NAMES for index, name in enumerate(plain) if one.search(name)):
        cells = [(row.number, cell) for row in rows if _FILLED.search(cell := row.cell(index))]
        read = {number: rating for number, cell in cells if (rating := _read(cell))}
        if read and len(read) >= _LEAST_READ * len(cells):
            # Only the figure is stored, so it is put out of 5 where it would suggest another scale.
            seeming = 10 if max(figure for figure, _ in read.values()) > 5 else 5
            is_plain = all(scale in (0, seeming) for _, scale in read.values())
            return [
                Rating(number, round(10 * figure * (1 if is_plain else 5 / (scale or seeming))))
                for number, (figure, scale) in read.items()
            ]
    return []


def _read(cell: str) -> tuple[float, int] | None:
    """Its figure, and the scale if that is stated."""
    if not (found := _VALUE.fullmatch(cell)):
        return None
    figure = (
        float(found["figure"].replace(",", ".")) if found["figure"] else cell.count("★") + cell.count("⭐")
    )
    scale = int(found["scale"] or 0)
    return (figure, scale) if figure <= (scale or 10) else None
