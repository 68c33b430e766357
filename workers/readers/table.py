"""CSV and TSV files of reviews or comments: one column is the text, and each row is a paragraph."""

import html
import re
from collections import Counter
from pathlib import Path
from statistics import mean, median

from summaries.core.errors import AmbiguousColumnError, InputError
from summaries.core.words import UNSPACED, count_words, ends_sentence
from workers.engine.text.clean import as_one_line
from workers.engine.text.draft import Draft, DraftBlock
from workers.readers.decoding import decode_file
from workers.readers.ratings import ratings_in
from workers.readers.table_rows import TableRow, sheet_blocks, split_rows

_TEXT_LABEL = re.compile(
    r"(?:\w+[ _.-]?)?(?:review|comment|text|body|feedback|response|answer|message|content|remark|note"
    r"|description|kommentar|commentaire|comentario|评论|评价|内容|反馈)s?(?: ?\d)?",
    re.IGNORECASE,
)
_SIDE_LABEL = re.compile("description|note|remark", re.IGNORECASE)  # these annotate a row of figures
_FIGURE = re.compile(
    r"[\W\d]*\d[\W\dTZ]*(?:[AP]M)?(?: (?:UTC|[A-Z]{1,3}T)[-+:\d]*)?|\d+[- ][A-Za-z]{3}[- ]\d+"
)
_PLACEHOLDER = re.compile(r"\W*|#?n/a|nan?|null", re.IGNORECASE)
_BARE_LABEL = re.compile(r"\w{0,30}|.{1,200}[?？]")
_MARKUP = re.compile(r"</?(?:br|p) ?/?>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{2,8};")
_TOP_ROWS = 10
_MAX_COLUMNS = 16_384  # as in a spreadsheet
_MIN_TEXT_WORDS = 4
_MAX_LABEL_WORDS = 6
_MAX_LISTED = 10


def read(path: Path, column: str = "") -> Draft:
    rows, delimiter = split_rows(decode_file(path))
    if not rows:
        raise InputError("The table is empty.")
    return draft_from_rows(rows, column, delimiter)


def holds_comments(rows: list[TableRow]) -> bool:
    """Whether one column is plainly what people wrote, and the others only describe it."""
    if (header := _find_header(rows)) is None:
        return False
    names, body = _names(rows[header], len(rows[header].cells)), rows[header + 1 :]
    means = {index: _mean_words(body, index) for index in range(len(names))}
    wordy = [names[index] for index, words in means.items() if words >= _MIN_TEXT_WORDS]
    return any(map(_names_comments, wordy))


def _mean_words(rows: list[TableRow], index: int) -> float:
    values = {row.cell(index) for row in rows[:1_000]}
    return mean([_prose_words(value) for value in values if not _PLACEHOLDER.fullmatch(value)] or [0])


def draft_from_rows(rows: list[TableRow], column: str, delimiter: str = ",") -> Draft:
    header_index = _find_header(rows)
    header = None if header_index is None else rows[header_index]
    body = rows if header_index is None else rows[header_index + 1 :]
    if not body:
        raise InputError("The table has a header and no rows.")
    width = len(header.cells) if header else Counter(len(row.cells) for row in body).most_common(1)[0][0]
    if width > _MAX_COLUMNS:
        raise InputError(f"The table has more than the limit of {_MAX_COLUMNS:,} columns.")
    names = _names(header, width)
    if not column and _holds_only_data(names, body):
        return Draft(sheet_blocks(rows), page_unit="row")
    index = _named_column(names, column) if column else _text_column(names, body)

    blocks, empty = [], []
    for row in body:
        text = _MARKUP.sub(" ", _whole_cell(row, index, width, delimiter))
        if _PLACEHOLDER.fullmatch(text) and text.isascii():
            empty.append(row.number)
        else:
            blocks.append(DraftBlock(_ENTITY.sub(lambda one: html.unescape(one[0]), text), page=row.number))
    notes = [f"Column “{names[index]}” was read: {len(blocks):,} of {len(body):,} rows have text there."]
    if empty:
        notes.append(f"Rows with no text there: {_listed([str(number) for number in empty])}.")
    if long_rows := [str(row.number) for row in body if any(map(str.strip, row.cells[width:]))]:
        notes.append(f"Rows with too many cells, which were taken as part of the text: {_listed(long_rows)}.")
    if header_index:
        above = _listed([str(row.number) for row in rows[:header_index]])
        notes.append(f"Rows above the header were left out: {above}.")
    with_text = {block.page for block in blocks if block.text.strip()}  # a row of totals has none
    reviews = [row for row in body if row.number in with_text and not any(row.cells[width:])]
    return Draft(blocks, notes=notes, page_unit="row", ratings=ratings_in(names, reviews))


def _holds_only_data(names: list[str], body: list[TableRow]) -> bool:
    has_figures = any(_FIGURE.fullmatch(cell[:60]) for row in body[:_TOP_ROWS] for cell in row.cells[1:])
    is_wordy = any(_mean_words(body, index) >= _MIN_TEXT_WORDS for index in range(len(names)))
    return has_figures and not (is_wordy or any(map(_names_comments, names)))


def _names_comments(name: str) -> bool:
    return bool(_TEXT_LABEL.fullmatch(name[:60]) and not _SIDE_LABEL.search(name))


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
            is_group = index + 2 < len(rows) and not any(map(_TEXT_LABEL.fullmatch, cells))
            return index + (is_group and _holds_labels(rows[index + 1], [], has_figure=True))
        is_set_apart = index + 1 < len(rows) and rows[index + 1].number > rows[index].number + 1
        if len(cells) >= usual and not (is_set_apart and any(map(_TEXT_LABEL.fullmatch, filled[index + 1]))):
            break
    return None


def _holds_labels(row: TableRow, below: list[TableRow], has_figure: bool) -> bool:
    labels = [row.cell(index) for index in range(len(row.cells))]
    # Only a one-word label proves a header: "No comment" and "Great content" are answers.
    if any(_TEXT_LABEL.fullmatch(label[:60]) and " " not in label for label in labels):
        return True
    if has_figure:
        return False
    for index, label in enumerate(labels):
        cells = [cell for one in below if (cell := one.cell(index))]
        if not _PLACEHOLDER.fullmatch(label) and cells and all(_FIGURE.fullmatch(one[:60]) for one in cells):
            return True
    if len(labels) > 1 and all(_heads_sentences(label, at, below) for at, label in enumerate(labels)):
        return True
    is_bare = (len(labels) > 1 or labels[0].endswith("?")) and all(map(_BARE_LABEL.fullmatch, labels))
    return is_bare or any(_TEXT_LABEL.fullmatch(label[:60]) and label.istitle() for label in labels)


def _heads_sentences(label: str, index: int, below: list[TableRow]) -> bool:
    """Whether the label looks like a header: a short phrase with no stop, above cells that have one."""
    cells = [cell for one in below if (cell := one.cell(index))]
    is_phrase = 0 < count_words(label) <= _MAX_LABEL_WORDS and not ends_sentence(label)
    return is_phrase and sum(map(ends_sentence, cells)) > 0.8 * len(cells)


def _names(header: TableRow | None, width: int) -> list[str]:
    labels = [as_one_line(header.cell(index)) if header else "" for index in range(width)]
    uses = Counter(label.casefold() for label in labels)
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


def _text_column(names: list[str], rows: list[TableRow]) -> int:
    """The column with most prose. Repeated values count once, which rules out names and categories."""
    totals, means = {}, {}
    for index in range(len(names)):
        values = {row.cell(index) for row in rows}
        words = [_prose_words(value) for value in values if not _PLACEHOLDER.fullmatch(value)]
        if any(words):
            totals[index], means[index] = sum(words), sum(words) / len(words)
    if not totals:
        raise InputError("The table has no column of text, such as reviews or comments.")
    ranked = sorted(totals, key=lambda index: -totals[index])
    wordy = [index for index in ranked if means[index] >= _MIN_TEXT_WORDS]
    likely = [
        index
        for index in ranked
        if (index in wordy and totals[index] >= totals[wordy[0]] / 4)
        or (_TEXT_LABEL.fullmatch(names[index][:60]) and (index in wordy or not wordy))
    ] or ranked
    if len(likely) == 1:
        return likely[0]
    message = f"More than one column could be the text: {_quoted([names[index] for index in likely])}."
    raise AmbiguousColumnError(message, [names[index] for index in dict.fromkeys(likely + ranked)])


def _prose_words(value: str) -> float:
    """The word count without addresses, ids and figures. Two Chinese characters count as one word."""
    prose = " ".join(word for word in value.split() if not (word.isascii() and re.search(r"[\d@/]", word)))
    return count_words(prose) - len(re.findall(f"[{UNSPACED}]", prose)) / 2


def _whole_cell(row: TableRow, index: int, width: int, delimiter: str) -> str:
    """The cell's text. Surplus cells are joined to it, since they come from unquoted delimiters."""
    surplus = len(row.cells) - width if any(map(str.strip, row.cells[width:])) else 0
    pieces = [piece.strip() for piece in row.cells[index : index + 1 + surplus]]
    while len(pieces) > 1 and not _prose_words(pieces[-1]) and index < width - 1:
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
