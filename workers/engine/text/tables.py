"""A table of any format as blocks: a row of data is one citable line with its headers, and prose is prose."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby, pairwise

from summaries.core.document import CELL_END, COLUMN_SEPARATOR, LABEL_END, BlockKind
from summaries.core.text.lang import en, words
from summaries.core.text.qualifiers import EXCLUSION, qualifier
from summaries.core.words import count_words, ends_sentence, is_finished
from workers.engine.text.boxes import ANY_BOX, SURE_BOX
from workers.engine.text.clean import as_one_line
from workers.engine.text.draft import DraftBlock
from workers.engine.text.sentences import split_sentences

Cell = list[DraftBlock]
Row = Sequence[Cell]

FIGURE = re.compile(r"[^\w]*(?:[A-Z]{3} ?)?\d[\W\d]*(?:[^\W\d]{1,3}\W*)?")
YEAR = re.compile(r"(?:19|20)\d\d(?:[/–-]\d{2,4})?")
_VERDICT = qualifier(en.CHANGES | words("result outcome status verdict vote"), EXCLUSION.pattern)
_FEWEST_PROSE_WORDS, _MOST_DATA_WORDS = 5, 25
_LONGEST_LABEL = 12  # words
_ROW_HEADING_LEVEL = 6


def cell_of(text: str, page: int | None = None) -> Cell:
    return [DraftBlock(text, page=page)] if text.strip() else []


def table_blocks(rows: Sequence[Row], header_rows: int = 0) -> list[DraftBlock]:
    """`header_rows` counts the leading rows that the file marks as such. With none, the header is guessed."""
    for block in (
        block for row in rows for cell in row for block in cell if block.kind is not BlockKind.CODE
    ):
        block.text = as_one_line(block.text)
    blocks: list[DraftBlock] = []
    start = 0
    while (
        start < len(rows)
        and len({_text(cell) for cell in rows[start]} - {""}) < 2
        and _is_title(rows, start, start < header_rows)
    ):
        blocks += next((cell for cell in rows[start] if _text(cell)), [])
        start += 1
    for header, body in _parts(rows[start:], header_rows - start):
        labels = _labels(header, max(map(len, [*header, *body])))
        prose_columns = {at for row in body for at, cell in enumerate(row) if _is_prose(cell)}
        if header:
            blocks.append(DraftBlock(COLUMN_SEPARATOR.join(labels), BlockKind.HEADER))
        for row in body:
            page = next((block.page for cell in row for block in cell), None)
            blocks += (
                replace(block, page=page) for block in _row_blocks(row, labels, len(prose_columns) > 1)
            )
    return list(_unclear_rows_joined(blocks))


def _unclear_rows_joined(blocks: list[DraftBlock]) -> Iterator[DraftBlock]:
    for kind, run in groupby(blocks, lambda block: block.kind):
        own = list(run)
        yield from (
            [replace(own[0], text="\n".join(one.text for one in own))] if kind is BlockKind.TABLE else own
        )


def _parts(rows: Sequence[Row], header_rows: int) -> Iterator[tuple[Sequence[Row], Sequence[Row]]]:
    """Each header with its rows. A table of figures may change its header halfway down."""
    if not rows:
        return
    is_marked = 0 < header_rows < len(rows) and not any(map(_is_prose, chain(*rows[:header_rows])))
    start, count = 0, header_rows if is_marked else int(_has_header(rows))
    texts = [[_text(cell) for cell in row] for row in rows]
    # A header whose cells span several columns has a second row that tells them apart.
    if (
        count == 1
        and any(left == right != "" for left, right in pairwise(texts[0]))
        and _has_header(rows[1:])
    ):
        count = 2
    for index in range(count + 1, len(rows) - 1) if count else ():
        if index > start + count and (
            texts[index] == texts[0] or _names_figures(*texts[index - 1 : index + 2])
        ):
            yield rows[start : start + count], rows[start + count : index]
            start, count = index, 1
    yield rows[start : start + count], rows[start + count :]


def _names_figures(above: list[str], row: list[str], below: list[str]) -> bool:
    names = [
        text for text, *around in zip(row, above, below, strict=False) if all(map(FIGURE.fullmatch, around))
    ]
    are_words = all(
        (YEAR.fullmatch(name) and not row[0])
        or (name[:1].isalpha() and not name.islower() and not FIGURE.fullmatch(name))
        for name in names
    )
    return are_words and len(set(names)) == len(names) > 1 and not (row[0] and row[0] not in names)


def _text(cell: Cell) -> str:
    return " ".join(block.text for block in cell).strip()


def _is_title(rows: Sequence[Row], index: int, is_marked: bool) -> bool:
    """A row with one text is a title or a paragraph, unless it is a header with an empty corner."""
    return not (
        len(rows[index]) == 2 and not _text(rows[index][0]) and (is_marked or _has_header(rows[index:]))
    )


def _has_header(rows: Sequence[Row]) -> bool:
    if len(rows) < 2:
        return False
    first = [_text(cell) for cell in rows[0]]
    if any(
        count_words(text) > _LONGEST_LABEL or text.endswith((".", ":")) or ANY_BOX.search(text)
        for text in first
    ):
        return False
    if any(FIGURE.fullmatch(text) and not YEAR.fullmatch(text) for text in first):
        return False
    if len(first) > 2:
        columns = [
            [row[at] for row in rows[1:] if at < len(row) and _text(row[at])] for at in range(len(first))
        ]
        has_values = any(
            2
            * sum(
                bool(FIGURE.search(_text(cell)[:40])) or _is_prose(cell) or bool(ANY_BOX.match(_text(cell)))
                for cell in cells
            )
            > len(cells)
            for cells in columns
        )
        shortest = min(count_words(" ".join(map(_text, row))) for row in rows[1:])
        stands_out = has_values or count_words(" ".join(first)) < shortest
        return stands_out and sum(map(bool, first[1:])) > 0.6 * (len(first) - 1)
    # Two columns are usually labels and values, so the first row must differ from all the rest.
    below = [row[1] for row in rows[1:] if len(row) > 1 and _text(row[1])]
    is_value = YEAR.fullmatch(first[-1]) or (first[-1].istitle() and " " in first[-1])
    are_figures = all(FIGURE.fullmatch(_text(cell)) for cell in below) and not is_value
    is_contrast = bool(EXCLUSION.search(first[-1]) and not re.search(r"\?|\d", "".join(first)))
    return bool(below and first[-1]) and (are_figures or all(map(_is_prose, below)) or is_contrast)


def _labels(header: Sequence[Row], width: int) -> list[str]:
    """A column under a group's header is named by both."""
    columns = ([_text(row[at]).rstrip(":") for row in header if at < len(row)] for at in range(width))
    return [" ".join(dict.fromkeys(filter(None, texts))) for texts in columns]


def _is_prose(cell: Cell) -> bool:
    text = _text(cell)
    length = count_words(text)
    is_statement = ends_sentence(text) and length >= _FEWEST_PROSE_WORDS
    is_list = len(cell) > 1 and any(block.kind is not BlockKind.PARAGRAPH for block in cell)
    return not ends_sentence(text, "?？") and (is_statement or is_list or length > _MOST_DATA_WORDS)


def _row_blocks(row: Row, labels: list[str], has_many_prose_columns: bool) -> Iterator[DraftBlock]:
    texts = {at: text for at, cell in enumerate(row) if (text := _text(cell))}
    prose = [at for at in texts if _is_prose(row[at])]
    short = {at: text for at, text in texts.items() if at not in prose}
    if any(ANY_BOX.fullmatch(text) or (at in short and SURE_BOX.search(text)) for at, text in texts.items()):
        yield DraftBlock(_options(texts, labels))
        return
    # A short cell after a statement may be its verdict, so the two must not be parted.
    is_labelled = all(at < prose[0] for at in short) and len(short) < 2 if prose else False
    if not is_labelled and all(
        len(split_sentences(texts[at], "en")) < 2 and len(row[at]) < 2 for at in prose
    ):
        # With no header, nothing says what each of several figures is, or which column a mark is in.
        is_unclear = len(texts) < len(row) or sum(bool(FIGURE.fullmatch(text)) for text in short.values()) > 1
        if len(texts) > 2 and is_unclear and not (prose or any(labels)):
            yield DraftBlock(COLUMN_SEPARATOR.join(map(_text, row)), BlockKind.TABLE)
        elif texts:
            yield DraftBlock(_line(texts, labels), BlockKind.ROW)
        return
    name = next(iter(short.values()), "")
    has_verdict = not is_labelled and any(
        _VERDICT.search(f"{labels[at]} {text}") or (at > prose[0] and not labels[at])
        for at, text in short.items()
    )
    if is_labelled and name:
        yield DraftBlock(name, BlockKind.HEADING, _ROW_HEADING_LEVEL)
    elif short and not has_verdict:
        yield DraftBlock(_line(short, labels), BlockKind.ROW)
    for at in prose:
        needs_label = labels[at] and (has_many_prose_columns or EXCLUSION.search(labels[at]))
        lead_in = [_line(short, labels)] * has_verdict + [labels[at]] * bool(needs_label)
        if lead_in:
            yield DraftBlock(CELL_END.join(lead_in) + ":", BlockKind.ROW)
        yield from map(_as_item, row[at]) if lead_in or EXCLUSION.search(name) else row[at]


def _as_item(block: DraftBlock) -> DraftBlock:
    level = block.level + 1 if block.kind is BlockKind.LIST_ITEM else 0
    return replace(block, kind=BlockKind.LIST_ITEM, level=level) if block.kind.is_prose else block


def _line(texts: dict[int, str], labels: list[str]) -> str:
    if any(labels):
        return CELL_END.join(
            f"{labels[at]}{LABEL_END}{text}" if labels[at] else text for at, text in texts.items()
        )
    cells = list(texts.values())
    if len(cells) == 2:
        return (" " if is_finished(cells[0]) else LABEL_END).join(cells)
    return COLUMN_SEPARATOR.join(cells)


def _options(texts: dict[int, str], labels: list[str]) -> str:
    """A row with boxes as one line. In a grid of them, each is named by its column."""
    bare = [at for at, text in texts.items() if ANY_BOX.fullmatch(text)]
    if len(bare) == 1:
        box, rest = texts[bare[0]], {at: text for at, text in texts.items() if at != bare[0]}
        column = f"{labels[bare[0]]}{LABEL_END}" if labels[bare[0]] else ""
        return f"{box} {column}{CELL_END.join(rest.values())}"
    if bare and all(labels[at] for at in bare):
        texts = texts | {at: f"{texts[at]} {labels[at]}" for at in bare}
    first, *others = texts.values()
    is_question = others and ANY_BOX.match(others[0]) and not ANY_BOX.fullmatch(others[-1])
    return " ".join(
        [first + ":" * bool(is_question and not (is_finished(first) or ANY_BOX.search(first))), *others]
    )
