"""CSV and TSV files, and single sheets. Of reviews or comments, one column is the text."""

import html
import re
from collections import Counter
from pathlib import Path
from statistics import median

from summaries.core.document import ALL_COLUMNS
from summaries.core.errors import AmbiguousColumnError, InputError
from summaries.core.words import count_words, ends_sentence
from workers.engine.text.clean import as_one_line
from workers.engine.text.draft import Draft, DraftBlock
from workers.readers.decoding import decode_file
from workers.readers.ratings import ratings_in
from workers.readers.sheet_blocks import sheet_draft
from workers.readers.sheet_tables import tables_of
from workers.readers.table_rows import MAX_COLUMNS, TableRow, split_rows
from workers.readers.text_column import PLACEHOLDER, TEXT_LABEL, names_comments, prose_words, text_columns

_FIGURE = re.compile(
    r"[\W\d]*\d[\W\dTZ]*(?:[AP]M)?(?: (?:UTC|[A-Z]{1,3}T)[-+:\d]*)?|\d+[- ][A-Za-z]{3}[- ]\d+"
)
_BARE_LABEL = re.compile(r"\w{0,30}|.{1,200}[?？]")
_MARKUP = re.compile(r"</?(?:br|p) ?/?>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{2,8};")
_TOP_ROWS = 10
_MAX_LABEL_WORDS = 6
_MAX_LISTED = 10


def read(path: Path, column: str = "") -> Draft:
    rows, delimiter = split_rows(decode_file(path))
    if not rows:
        raise InputError("The table is empty.")
    return draft_from_rows(rows, column, delimiter)


def draft_from_rows(rows: list[TableRow], column: str, delimiter: str = "") -> Draft:
    """The column that is named, or guessed, or else all of them. A workbook's sheet has no delimiter."""
    header_index = _find_header(rows)
    header = None if header_index is None else rows[header_index]
    body = rows if header_index is None else rows[header_index + 1 :]
    if not body and delimiter:
        raise InputError("The table has a header and no rows.")
    if delimiter:
        width = len(header.cells) if header else Counter(len(row.cells) for row in body).most_common(1)[0][0]
    else:
        width = max(len(row.cells) for row in rows)
    if width > MAX_COLUMNS:
        raise InputError(f"The table has more than the limit of {MAX_COLUMNS:,} columns.")
    names = _names(header, width)
    likely, wordy = text_columns(names, body)
    choices = [names[index] for index in wordy]
    if column:
        likely = [] if column == ALL_COLUMNS else [_named_column(names, column)]
    elif likely and not (delimiter or any(names_comments(names[index]) for index in likely)):
        likely = []  # a sheet is more often a page of its own than a list of comments
    elif likely and len({str(one.header[-1].cells) for one in tables_of(rows) if one.header}) > 1:
        likely = []
    if len(likely) > 1:
        message = f"More than one column could be the text: {_quoted(choices[: len(likely)])}."
        raise AmbiguousColumnError(message, choices)
    draft = _one_column(names, likely[0], body, delimiter) if likely else sheet_draft(rows)
    if likely and header_index:
        above = _listed([str(row.number) for row in rows[:header_index]])
        draft.notes.append(f"Rows above the header were left out: {above}.")
    draft.columns = choices if width > 1 else []
    return draft


def _one_column(names: list[str], index: int, body: list[TableRow], delimiter: str) -> Draft:
    width = len(names)
    blocks, empty = [], []
    for row in body:
        text = _MARKUP.sub(" ", _whole_cell(row, index, width, delimiter))
        if PLACEHOLDER.fullmatch(text) and text.isascii():
            empty.append(row.number)
        else:
            blocks.append(DraftBlock(_ENTITY.sub(lambda one: html.unescape(one[0]), text), page=row.number))
    notes = [f"Column “{names[index]}” was read: {len(blocks):,} of {len(body):,} rows have text there."]
    if empty:
        notes.append(f"Rows with no text there: {_listed([str(number) for number in empty])}.")
    if long_rows := [str(row.number) for row in body if any(map(str.strip, row.cells[width:]))]:
        notes.append(f"Rows with too many cells, which were taken as part of the text: {_listed(long_rows)}.")
    filled = {at for row in body for at, cell in enumerate(row.cells[:width]) if cell.strip()}
    if others := [names[at] for at in sorted(filled - {index})]:
        notes.append(f"The other columns are not summarized: {_quoted(others)}.")
    with_text = {block.page for block in blocks if block.text.strip()}  # a row of totals has none
    reviews = [row for row in body if row.number in with_text and not any(row.cells[width:])]
    return Draft(
        blocks, notes=notes, page_unit="row", ratings=ratings_in(names, reviews), column=names[index]
    )


def _find_header(rows: list[TableRow]) -> int | None:
    """The first row that is about as full as the table, if it holds labels. Titles may stand above it."""
    filled = [[cell.strip() for cell in row.cells if cell.strip()] for row in rows[:200]]
    usual = median(map(len, filled[len(filled) // 2 :]))
    for index, cells in enumerate(filled[:_TOP_ROWS]):
        has_figure = any(_FIGURE.fullmatch(cell[:60]) for cell in cells)
        if len(cells) < min(usual, max(2, usual * 0.7)) and (len(cells) == 1 or has_figure or index > 0):
            continue
        if _holds_labels(rows[index], rows[index + 1 : index + 50], has_figure):
            # Under a row of group labels, the next row names the columns.
            is_group = index + 2 < len(rows) and not any(map(TEXT_LABEL.fullmatch, cells))
            return index + (is_group and _holds_labels(rows[index + 1], [], has_figure=True))
        is_set_apart = index + 1 < len(rows) and rows[index + 1].number > rows[index].number + 1
        if len(cells) >= usual and not (is_set_apart and any(map(TEXT_LABEL.fullmatch, filled[index + 1]))):
            break
    return None


def _holds_labels(row: TableRow, below: list[TableRow], has_figure: bool) -> bool:
    labels = [row.cell(index) for index in range(len(row.cells))]
    # Only a one-word label proves a header: "No comment" and "Great content" are answers.
    if any(TEXT_LABEL.fullmatch(label[:60]) and " " not in label for label in labels):
        return True
    if has_figure:
        return False
    for index, label in enumerate(labels):
        cells = [cell for one in below if (cell := one.cell(index))]
        if not PLACEHOLDER.fullmatch(label) and cells and all(_FIGURE.fullmatch(one[:60]) for one in cells):
            return True
    if len(labels) > 1 and all(_heads_sentences(label, at, below) for at, label in enumerate(labels)):
        return True
    is_bare = (len(labels) > 1 or labels[0].endswith("?")) and all(map(_BARE_LABEL.fullmatch, labels))
    return is_bare or any(TEXT_LABEL.fullmatch(label[:60]) and label.istitle() for label in labels)


def _heads_sentences(label: str, index: int, below: list[TableRow]) -> bool:
    """Whether the label looks like a header: a short phrase with no stop, above cells that have one."""
    cells = [cell for one in below if (cell := one.cell(index))]
    is_phrase = 0 < count_words(label) <= _MAX_LABEL_WORDS and not ends_sentence(label)
    return is_phrase and sum(map(ends_sentence, cells)) > 0.8 * len(cells)


def _names(header: TableRow | None, width: int) -> list[str]:
    labels = [as_one_line(header.cell(index)) if header else "" for index in range(width)]
    uses = Counter([ALL_COLUMNS, *(label.casefold() for label in labels)])
    return [
        (label if uses[label.casefold()] == 1 else f"{label} ({_letter(index)})") if label else _letter(index)
        for index, label in enumerate(labels)
    ]


def _letter(index: int) -> str:
    return (_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _named_column(names: list[str], column: str) -> int:
    for index, name in enumerate(names):
        if name.casefold() == as_one_line(column).casefold():
            return index
    raise AmbiguousColumnError(f"There is no column “{column}”. The columns are {_quoted(names)}.", names)


def _whole_cell(row: TableRow, index: int, width: int, delimiter: str) -> str:
    """The cell's text. Surplus cells are joined to it, since they come from unquoted delimiters."""
    surplus = len(row.cells) - width if any(map(str.strip, row.cells[width:])) else 0
    pieces = [piece.strip() for piece in row.cells[index : index + 1 + surplus]]
    while len(pieces) > 1 and not prose_words(pieces[-1]) and index < width - 1:
        pieces.pop()
    text = "".join(
        piece if not at else f"{delimiter}{'' if _splits_number(pieces[at - 1], piece) else ' '}{piece}"
        for at, piece in enumerate(pieces)
        if piece
    )
    return text.strip()


def _splits_number(before: str, after: str) -> bool:
    return before[-1:].isdigit() and after[:1].isdigit()


def _quoted(names: list[str]) -> str:
    return _listed([f"“{name}”" for name in names])


def _listed(items: list[str]) -> str:
    more = len(items) - _MAX_LISTED
    return ", ".join(items[:_MAX_LISTED]) + (f" and {more:,} more" if more > 0 else "")
