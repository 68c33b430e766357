"""Finds the tables on a sheet, each with its titles, the rows of its header, and its body."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from summaries.core.words import count_words, ends_sentence
from workers.engine.text.tables import YEAR
from workers.readers.sheet_lines import NO_VALUE, PERIOD, Line, names_column, names_figures, replaces_figure
from workers.readers.sheet_sides import sides_of
from workers.readers.table_rows import TableRow

_MOST_HEADER_ROWS = 5
_LONGEST_GROUP = 7  # words
_NEARBY = 8  # rows that are looked at, before or after one
_PLURAL = re.compile(r"[A-Z].+[^\W\dsui]s(?<!Yes)(?<!Varies)")
_UNIT = re.compile(r"\(.*\)|\[.*\]|[^\w]*[a-z]{,3}[²³]?|\W*000s?|[A-Z]{3} ?\w{,2}")


@dataclass
class Table:
    titles: list[Line] = field(default_factory=list)  # and whatever else stands alone above it
    header: list[Line] = field(default_factory=list)
    body: list[Line] = field(default_factory=list)
    doubts: list[int] = field(default_factory=list)  # rows that could be either data or a header
    side_note: str = ""  # on how columns that could be one table or two were read


def tables_of(rows: list[TableRow]) -> list[Table]:
    lines = []
    for row in rows:
        if cells := {at: text for at, cell in enumerate(row.cells) if (text := cell.strip())}:
            lines.append(Line(row.number, cells, row.spans, row.is_bold))
    tables = []
    sides, note = sides_of(lines)
    for side in sides:
        for table in (stacked := list(_stacked(side))):
            # Two tables may stand side by side under a wide one.
            parts, own = sides_of(table.titles + table.header + table.body if len(stacked) > 1 else [])
            tables += [one for part in parts for one in _stacked(part)] if len(parts) > 1 else [table]
            tables[-1].side_note = own or note
    return tables


def _stacked(lines: list[Line]) -> Iterator[Table]:
    table, index = Table(), 0
    alone: list[Line] = []  # rows of one cell: titles if a table follows, or else part of the body
    while index < len(lines):
        line, below = lines[index], lines[index + 1 : index + 1 + _NEARBY]
        header = _header_at(line, below)
        is_new = header and (not table.body or _starts_anew(table, alone, header, below[len(header) - 1 :]))
        if is_new is None:
            table.doubts.append(line.number)
        elif is_new:
            if table.body:
                table.doubts += [line.number] * (not alone and _could_be_data(header, table.body[-1]))
                yield table
            table, alone = Table(alone, header), []
            index += len(header)
            while len(lines[index].cells) == 1 and index + 1 < len(lines):
                alone.append(lines[index])
                index += 1
            line = lines[index]
        if len(line.cells) == 1:
            alone.append(line)
        elif table.header or table.body:
            table.body += [*alone, line]
            alone = []
        else:
            table, alone = Table(alone, [], [line]), []
        index += 1
    # What follows the last full row is part of the table only while it touches it and is no sentence.
    kept = 0
    for line in alone if table.header else ():
        is_touching = line.number == (table.body or table.header)[-1].number + 1
        if table.body and not line.figures and (not is_touching or ends_sentence(line.cells[line.first])):
            break
        table.body.append(line)
        kept += 1
    yield from (one for one in (table, Table(alone[kept:])) if one.titles or one.body)


def _header_at(line: Line, below: list[Line]) -> list[Line]:
    """The rows of the header that could begin there."""
    full = [one for one in below if len(one.cells) > 1]
    if not full:
        return []
    corner = min(one.first for one in full)
    is_inset = line.first > corner
    stands_out = line.is_bold and not full[0].is_bold
    if not (line.could_head or _is_scale(line) or (stands_out and is_inset)):
        return []
    if len(line.cells) == 1 and not (is_inset and _is_group(line, below[0], full, corner)):
        return []
    header = [line]
    while len(header) < min(_MOST_HEADER_ROWS, len(below)):
        if not _continues(header[-1], below[len(header) - 1], below[len(header) :], corner):
            break
        header.append(below[len(header) - 1])
    if len(header) > 1:
        return header
    if full[0].could_head and len(line.cells) == 2 < len(full[0].cells) and not is_inset:
        return []  # a title with a date, or "Prepared by" with a name
    if len(line.cells) > 2 or is_inset or stands_out or line.names_columns:
        return header
    # Two columns are often labels and values, with no header.
    if not line.cells.keys() >= full[0].cells.keys() or line.cells[line.first].endswith(":"):
        return []
    last = max(line.cells)
    values = [one.cells.get(last, "") for one in full]
    are_longer = all(count_words(value) > count_words(line.cells[last]) + 2 for value in values)
    are_kinds = len(set(values)) < len(values) and line.cells[last] not in values
    return header if are_longer or are_kinds or all(one.figures for one in full[:2]) else []


def _is_group(line: Line, lower: Line, full: list[Line], corner: int) -> bool:
    """Whether a cell that stands alone labels the figures below it, and is not a centred title."""
    is_attached = lower.number == line.number + 1 or not lower.could_head or len(lower.cells) == 1
    is_above = any(_over_figures(line, one) for one in full) or (lower.first > corner and lower.could_head)
    return is_attached and is_above and _words(line) <= _LONGEST_GROUP


def _is_scale(line: Line) -> bool:
    """Whether it numbers its columns, as months or weeks."""
    texts = [line.cells[at] for at in sorted(line.figures)]
    start = int(texts[0]) if texts and re.fullmatch("[0-9]{1,4}", texts[0]) else 0
    return len(texts) > 2 and all(text == str(start + step) for step, text in enumerate(texts[:12]))


def _over_figures(line: Line, below: Line) -> set[int]:
    return {at for at in line.cells.keys() & below.figures if not NO_VALUE.fullmatch(line.cells[at])}


def _holds_values(line: Line, around: list[Line]) -> bool:
    """Whether what it has among figures is data: words for a missing one, or amounts that look like years."""
    columns = {at for one in around for at in one.figures & line.cells.keys()}
    label = line.cells[line.first]
    if not columns or names_column(label) or not label[0].isalnum():
        return False
    years = {at for at in columns if YEAR.fullmatch(line.cells[at])}
    if years and len({line.cells[at] for at in years}) < 3:
        sizes = (re.match(r"[\d,]*", one.cells.get(at, "")) for one in around for at in years)
        return any(len(size[0].replace(",", "")) in (3, 4) for size in sizes if size)
    if len(columns) > 1 and len({line.cells[at] for at in columns}) == 1:  # "Holiday" on each day
        text = line.cells[min(columns)]
        return replaces_figure(text) or not (names_figures(text) or _UNIT.fullmatch(text))
    return 2 * sum(replaces_figure(line.cells[at]) for at in columns) >= len(columns)


def _continues(upper: Line, lower: Line, below: list[Line], corner: int) -> bool:
    """Whether the lower row is part of the header: it tells a group's columns apart, or gives their units."""
    names = {at: text for at, text in lower.cells.items() if at > corner}
    has_corner = corner in lower.cells and lower.cells[corner] != upper.cells.get(corner)
    if not (names and lower.could_head) or all(map(NO_VALUE.fullmatch, names.values())):
        return False
    repeats = len(set(names.values())) < len(names)
    if has_corner and (lower.has_stray_years or (not lower.is_bold and _holds_values(lower, below))):
        return False
    if any(len({names.get(first), names.get(last)} - {None}) == 2 for first, last in upper.spans):
        return upper.is_bold <= lower.is_bold or not has_corner
    if upper.is_bold and lower.is_bold and not below[0].is_bold:
        return True
    has_gaps = bool(names.keys() - upper.cells.keys())
    if not any(_over_figures(lower, one) for one in below):
        return has_gaps and (repeats or not has_corner)
    if not has_corner or corner not in upper.cells:
        return True
    are_units = all(map(_UNIT.fullmatch, names.values())) and len(names) > 1
    return are_units or (has_gaps and (repeats or len(upper.cells) > 2))


def _starts_anew(table: Table, titles: list[Line], header: list[Line], below: list[Line]) -> bool | None:
    """Whether what could be a header is one, and not a row in the table above. None if it may be either."""
    line, above = header[-1], table.body[-_NEARBY:]
    gap = header[0].number - above[-1].number - 1
    if line.figures and not (gap and line.first > above[-1].first):
        return False
    labels = {at: text for one in table.header for at, text in one.cells.items()}
    if not table.header and len(line.cells) > max(len(one.cells) for one in above):
        return bool(gap) or len(table.body) < _NEARBY
    if table.header and all(
        labels.get(at) == text for at, text in line.cells.items() if at > above[-1].first
    ):
        return line.first > above[-1].first or len(line.cells) > 1
    if line.is_bold and not above[-1].is_bold and not below[0].is_bold and len(line.cells) > 1:
        return True
    if any(text == one.cells.get(at) for one in (*above, *below) for at, text in line.cells.items()):
        return False  # a value that other rows have too
    if line.names_columns and (gap or any(_over_figures(line, one) for one in below)):
        return True
    figures_above = {at for one in above for at in _over_figures(line, one)}
    figures_below = {at for one in below[:3] for at in _over_figures(line, one)}
    if line.has_stray_years and line.first <= above[-1].first and (not gap or figures_above):
        return False
    names = {line.cells[at] for at in figures_above | figures_below}
    fits = len(header) == 1 and line.cells.keys() <= {at for one in above for at in one.cells}
    if fits and not (gap and line.first > above[-1].first) and _holds_values(line, [*above, *below[:3]]):
        return None if figures_below and (gap or all(map(YEAR.fullmatch, names))) else False
    if not gap:
        if not names or len(header) > 1:
            return bool(names)
        if len(names) > 1 and (not fits or figures_above != figures_below):
            return not any(map(str.islower, names))
        if not (table.header and figures_below) or (len(names) == 1 and len(line.cells) > 2):
            return False
        return _is_worded_as_header(line, names, list(labels.values()), [*above, *below[:3]])
    if figures_above or figures_below:
        return True
    if table.header and table.header[-1].is_bold and not line.is_bold:
        return False
    # Among words alone, an empty row is taken for a spacer unless the columns change.
    columns = {at for one in (line, *below[:2]) for at in one.cells}
    if not table.header or not columns <= labels.keys() | {at for one in above for at in one.cells}:
        return True
    is_narrower = max(columns) < min(max(one.cells) for one in above)
    return (is_narrower or (bool(titles) and gap > 1)) and _words(line) <= min(map(_words, below[:3]))


def _is_worded_as_header(line: Line, names: set[str], labels: list[str], around: list[Line]) -> bool | None:
    """With figures above and below in the same columns, only its `names` for them can show a header."""
    if len(names) > 1 and all(map(PERIOD.search, names)):
        kind = YEAR if len(names) < 3 and all(map(YEAR.fullmatch, names)) else PERIOD
        return line.first > around[0].first or any(map(kind.search, labels)) or None
    if len(names) == 1 and (labels[-1].lower() == "value" or not all(one.figures for one in around)):
        return False  # a list of labels and values of all kinds
    counts_things = len(names) > 1 or not names_column(line.cells[line.first])  # not so "City", "Leeds"
    named = [one for one in names if names_figures(one) or (counts_things and _PLURAL.fullmatch(one[:60]))]
    return 2 * len(named) > len(names) or None


def _could_be_data(header: list[Line], above: Line) -> bool:
    """Whether only the empty row above it speaks for a new header."""
    line = header[0]
    is_named = any(
        names_figures(text) or PERIOD.search(text) or _PLURAL.fullmatch(text[:60])
        for text in line.cells.values()
    )
    return len(header) == 1 and line.cells.keys() == above.cells.keys() and not (line.is_bold or is_named)


def _words(line: Line) -> int:
    return count_words(" ".join(line.cells.values()))
