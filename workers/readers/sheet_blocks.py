"""A whole sheet as blocks, in which each row carries its own headers and units."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from itertools import groupby, pairwise

from summaries.core.document import BlockKind
from summaries.core.text.numbers import CURRENCIES
from workers.engine.text.draft import Draft, DraftBlock
from workers.engine.text.tables import FIGURE, cell_of, table_blocks
from workers.readers.sheet_lines import MEASURE, PERIOD, Line
from workers.readers.sheet_tables import Table, tables_of
from workers.readers.table_rows import TableRow, check_area

_HEADLESS = "Rows of a table whose header could not be told are shown, and not summarized."
_DOUBTFUL = "These rows{} could be data or the header of a new table, so check the labels below them: {}."
_COMPARED = frozenset({"budget", "actual", "forecast", "plan", "target", "variance"})
_MOST_LISTED = 10
_LONGEST_TITLE = 100  # characters, of one that rows repeat
_CURRENCY = r"(?:(?:US|A|C)?[$£€¥₹]|(?-i:\b(?:USD|EUR|GBP|CHF|JPY|CNY|RMB|INR|CAD|AUD|SEK|NOK|DKK)))"
_SCALE = r"(?:thousand|million|billion|lakh|crore|tausend|millionen|millier)s?\b"
_UNITS = re.compile(
    rf"(?:\bin )?{_CURRENCY} ?(?:in )?(?:{_SCALE}|['’]?000s?\b|(?:[mk]|[mb]n|mio)\b)(?:,? except [^)]*)?"
    rf"|(?:\b(?:dollars|euros|pounds) |{_CURRENCY} )?\bin {_SCALE}[^).]*"
    rf"|\bin {_CURRENCY}(?! ?\d)|^{_SCALE} of [^).]*|(?<=\(){_SCALE}[^)]*"
    rf"|(?<=\()(?:{_CURRENCY}|['’]?000s?|in {MEASURE})(?=\))|(?:\bunits?|单位)[:：] ?[^)）]+",
    re.IGNORECASE,
)


def sheet_draft(rows: list[TableRow], name: str = "") -> Draft:
    blocks: list[DraftBlock] = []
    tables = tables_of(rows)
    for table in tables:
        blocks += (DraftBlock(line.cells[line.first], page=line.number) for line in table.titles)
        blocks += _blocks(table) if table.body else []
    is_headless = any(block.kind is BlockKind.TABLE for block in blocks)
    notes = [_HEADLESS] * is_headless + sorted({table.side_note for table in tables} - {""})
    if doubts := sorted({number for table in tables for number in table.doubts}):
        listed = ", ".join(map(str, doubts[:_MOST_LISTED]))
        listed += " and more" * (len(doubts) > _MOST_LISTED)
        notes.append(_DOUBTFUL.format(f" of “{name}”" if name else "", listed))
    return Draft(blocks, notes=notes, page_unit="row")


def _blocks(table: Table) -> list[DraftBlock]:
    body = [_with_signs_joined(line) for line in table.body]
    _name_sections(body)
    filled = {at for line in body for at in line.cells}
    # Units that stand alone in a header's row are those of every column.
    named = [line for line in table.header if len(filled) < 3 or not _units(line)] or table.header
    labels = _labels(named, filled)
    around = [*table.titles, *(line for line in table.header if line not in named), body[0]]
    title = next(filter(_units, reversed(around)), None)
    units = _place_units(title, labels, body) if title and table.header else ""
    # Columns under one merged label are one cell.
    groups = [list(run) for _, run in groupby(sorted(labels), lambda at: labels[at] or at)]
    check_area(len(groups) * len(body))
    header = [cell_of(labels[group[0]], table.header[0].number) for group in groups] if table.header else []
    rows = [
        [cell_of(", ".join(filter(None, map(line.cells.get, group))), line.number) for group in groups]
        for line in body
    ]
    if units:
        header.append([])
        for line, row in zip(body, rows, strict=True):
            has_amount = any(FIGURE.fullmatch(one[:60]) and "%" not in one for one in line.cells.values())
            row.append(cell_of(units * has_amount, line.number))
    return table_blocks([header, *rows], 1) if header else table_blocks(rows)


def _place_units(title: Line, labels: dict[int, str], body: list[Line]) -> str:
    """Adds a title's units to the columns that it names. Where it names none, gives what each row says."""
    text, units = title.cells[title.first][:300], _units(title)
    subject = set(re.findall(r"\w{3,}", text.replace(units, "").lower())) - {"all", "figures", "amounts"}
    columns = {at for line in body for at in line.figures if at != line.first}
    if not subject or len(columns) < 2:
        return units
    words = {at: set(re.findall(r"\w{3,}", PERIOD.sub("", labels[at]).lower())) for at in columns}
    if subject & _COMPARED:  # these are in the same units as one another
        subject |= _COMPARED
    named = [at for at in columns if words[at] and words[at] <= subject]
    if named and len(named) < len(columns):
        labels.update({at: f"{labels[at]} ({units})" for at in named})
        return ""
    if named or all(PERIOD.search(labels[at]) for at in columns):
        return units
    # The columns may measure different things, so the row quotes the title and claims no more.
    return f"Table: {text}" if len(text) <= _LONGEST_TITLE else f"Table: … {units}"


def _units(line: Line) -> str:
    found = _UNITS.search(line.cells[line.first][:300]) if len(line.cells) == 1 else None
    return found[0].strip() if found else ""


def _with_signs_joined(line: Line) -> Line:
    """Accounts give the currency's sign a column of its own."""
    signs = [at for at, text in line.cells.items() if text in CURRENCIES and at + 1 in line.cells]
    cells = dict(line.cells)
    for at in reversed(signs):
        if at + 1 in cells:
            cells[at + 1] = cells.pop(at) + cells[at + 1]
    return Line(line.number, cells) if signs else line


def _name_sections(body: list[Line]) -> None:
    """A row whose label recurs under several subheadings is named by its own as well."""
    section, under = "", []
    sections: dict[str, set[str]] = defaultdict(set)
    for line in body:
        label = line.cells[line.first]
        if len(line.cells) == 1 and line.could_head:
            section = label.rstrip(":")
        elif line.first not in line.figures and any(
            FIGURE.fullmatch(one[:60]) for one in line.cells.values()
        ):
            sections[label].add(section)
            under.append((line, label, section))
    for line, label, section in under:
        if section and len(sections[label]) > 1:
            line.cells[line.first] = f"{section}, {label}"


def _labels(header: list[Line], filled: set[int]) -> dict[int, str]:
    """Of each column that holds something. One under a group's label is named by both."""
    columns = sorted(filled)
    parts: dict[int, list[str]] = {at: [] for at in columns}
    starts: set[int] = set()  # of the groups in the rows above, which no lower group crosses
    for line in header:
        spans = dict(line.spans)
        # Where nothing is merged, as in a CSV file, a group reaches as far as the next.
        is_group = line is not header[-1] and not spans
        for at, following in pairwise([*line.cells, max(columns[-1], max(line.cells)) + 1]):
            reached = columns[bisect_left(columns, at) : bisect_right(columns, following - 1)]
            for index, one in enumerate(reached):
                is_under = is_group and one not in starts and at > columns[0]
                if not (one <= spans.get(at, at) or is_under or (not index and one == at + 1)):
                    break
                parts[one].append(line.cells[at].rstrip(":"))
        starts.update(line.cells)
    return {at: " ".join(dict.fromkeys(texts)) for at, texts in parts.items()}
