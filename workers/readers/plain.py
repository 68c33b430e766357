"""Plain text, pasted or saved by any editor: paragraphs, lists and headings from its layout alone."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, takewhile
from pathlib import Path

from summaries.core.document import BlockKind
from summaries.core.speakers import SPEAKER
from summaries.core.text.qualifiers import denies
from summaries.core.words import UNSPACED, is_finished
from workers.engine.text.boxes import SURE_BOX, with_plain_boxes
from workers.engine.text.build import check_length
from workers.engine.text.clean import normalise
from workers.engine.text.draft import Draft, DraftBlock
from workers.engine.text.headings import LIST_NUMBER, mark_headings
from workers.engine.text.tables import cell_of, table_blocks
from workers.engine.text.transcripts import find_transcript
from workers.readers.decoding import decode_file
from workers.readers.line_breaks import PlainLine, Wrapping, are_line_numbers

_BULLET = re.compile(r"[-*+–·]\s+(?=\S)|[•◦▪■●‣\uf0b7]\s*(?=\S)")
_RULE = re.compile(r"(?:[-=_*~#─═] ?){3,}+")
_HASH_HEADING = re.compile(r"(#{1,6}) +(?=\S)")
_COLUMN_GAP = re.compile(r"(?<=[^\s.!?])(?:\t| {3})\s*+(?=\S)|\|")
_CONTENTS_ENTRY = re.compile(r"(?:\. ?){4}\s?\d{1,4}$")
# Editors wrap after the hyphen of a compound, and in Chinese even inside a number.
_MID_WORD = re.compile(rf"\w-\n|[{UNSPACED}]\d[\d.,]*\n[\d.,%]")
_MAX_UNDERLINED_CHARACTERS = 100
_MAX_ROW_CHARACTERS = 160
_MAX_BARE_ITEMS = 12
_LINE_NUMBER = re.compile(r"^\d{1,5}(?:\s+|$)")


def read(path: Path) -> Draft:
    return draft_from_text(decode_file(path))


def draft_from_text(text: str) -> Draft:
    check_length(text)
    lines = list(_lines(text))
    spoken: list[DraftBlock] = []
    if transcript := find_transcript([DraftBlock(line.text, page=line.page) for line in lines]):
        lines, spoken = lines[: transcript[0]], transcript[1]
    boxed = with_plain_boxes([line.text for line in lines])
    lines = _without_line_numbers([line._replace(text=text) for line, text in zip(lines, boxed, strict=True)])
    groups = [list(group) for has_text, group in groupby(lines, lambda line: bool(line.text)) if has_text]
    wrapping = Wrapping.measure(groups)
    blocks = [block for group in groups for block in _as_list(list(_blocks(group, wrapping)))]
    mark_headings(blocks)
    return Draft(blocks + spoken)


def _without_line_numbers(lines: list[PlainLine]) -> list[PlainLine]:
    """As in a pleading or a court's transcript."""
    filled = [line.text.partition(" ") for line in lines if line.text]
    numbered = [
        (int(first), rest.strip()) for first, _, rest in filled if first.isdecimal() and len(first) < 6
    ]
    if len(numbered) < 0.8 * len(filled) or not are_line_numbers(numbered):
        return lines
    bare = ((line, _LINE_NUMBER.sub("", line.text)) for line in lines if line.text)
    return [line._replace(text=text, indent=0) for line, text in bare]


def _as_list(blocks: list[DraftBlock]) -> list[DraftBlock]:
    """A few lines set close under one that ends in a colon are its items, with bullets or without."""
    for place in range(max(len(blocks) - _MAX_BARE_ITEMS, 0), len(blocks)):
        text = blocks[place].text
        if denies(text) or (not place and text.endswith((":", "：")) and len(text) > 20):
            for block in takewhile(lambda block: block.kind is BlockKind.PARAGRAPH, blocks[place + 1 :]):
                block.kind = BlockKind.LIST_ITEM if not block.text.endswith(":") else block.kind
    return blocks


def _lines(text: str) -> Iterator[PlainLine]:
    pages = normalise(text).rstrip().split("\f")
    for number, page in enumerate(pages, 1):
        # The line end before a form feed is no blank line: a paragraph may go on overleaf.
        for line in page.removesuffix("\n").split("\n"):
            margin = line[: len(line) - len(line.lstrip())]
            yield PlainLine(line.strip(), len(margin.expandtabs(4)), number if len(pages) > 1 else None)


def _blocks(group: list[PlainLine], wrapping: Wrapping) -> Iterator[DraftBlock]:
    if _is_table(group):
        yield from (replace(block, page=group[0].page) for block in _table([line.text for line in group]))
        return
    has_list = sum(is_item(line.text) for line in group) > 1
    has_turns = sum(bool(SPEAKER.match(line.text)) for line in group) > max(len(group) / 5, 1)
    lines: list[PlainLine] = []
    for line in group:
        if _RULE.fullmatch(line.text):
            if lines:
                yield _block(lines, underline=line.text[0])
            lines = []
            continue
        if lines and _begins_block(lines, line, wrapping, has_list, has_turns):
            yield _block(lines)
            lines = []
        lines.append(line)
    if lines:
        yield _block(lines)


def _begins_block(
    above: list[PlainLine], line: PlainLine, wrapping: Wrapping, has_list: bool, has_turns: bool
) -> bool:
    last = above[-1]
    if (
        _HASH_HEADING.match(last.text)
        or _HASH_HEADING.match(line.text)
        or _CONTENTS_ENTRY.search(last.text[-16:])
    ):
        return True
    if is_item(line.text):
        # A number or dash may come first on a line only because the sentence wrapped there.
        in_list = has_list and (is_item(above[0].text) or not wrapping.joins(last, line))
        if in_list or is_finished(last.text):
            return True
    if denies(last.text) and line.text[0].isupper():
        return True
    if has_turns and SPEAKER.match(line.text):
        return True
    hangs_under_item = is_item(above[0].text) and line.indent > above[0].indent
    return not hangs_under_item and not wrapping.joins(last, line)


def _block(lines: list[PlainLine], underline: str = "") -> DraftBlock:
    block = DraftBlock("", page=lines[0].page)
    first = lines[0].text
    if hashes := _HASH_HEADING.match(first):
        block.kind, block.level, first = BlockKind.HEADING, len(hashes[1]), first[hashes.end() :]
    elif (
        underline and len(lines) == 1 and len(first) <= _MAX_UNDERLINED_CHARACTERS and first[-1] not in ".。"
    ):
        block.kind, block.level = BlockKind.HEADING, 1 if underline == "=" else 2
    elif bullet := _BULLET.match(first):
        block.kind, first = BlockKind.LIST_ITEM, first[bullet.end() :]
    elif LIST_NUMBER.match(first):
        block.kind = BlockKind.LIST_ITEM

    if block.kind is BlockKind.LIST_ITEM:
        block.level = lines[0].indent

    parts, length, page = [first], len(first), block.page
    for line in lines[1:]:
        is_mid_word = _MID_WORD.search(f"{parts[-1][-12:].lstrip()}\n{line.text[0]}")
        parts.append(line.text if is_mid_word else "\n" + line.text)
        if line.page is not None and line.page != page:
            page = line.page
            block.page_turns.append((length, page))
        length += len(parts[-1])
    block.text = "".join(parts)
    return block


def is_item(text: str) -> bool:
    return bool(_BULLET.match(text) or LIST_NUMBER.match(text) or SURE_BOX.match(text))


def _is_table(group: list[PlainLine]) -> bool:
    rows = [line.text for line in group if any(map(str.isalnum, line.text))]
    return len(rows) > 1 and all(
        len(row) <= _MAX_ROW_CHARACTERS and not is_finished(row) and len(_COLUMN_GAP.findall(row)) > 1
        for row in rows
    )


def _table(lines: list[str]) -> list[DraftBlock]:
    rows = [
        line.strip("|").split("|") if "|" in line else _COLUMN_GAP.split(line)
        for line in lines
        if any(map(str.isalnum, line))
    ]
    if len(set(map(len, rows))) > 1:  # an empty cell leaves it unclear which column the others are in
        return [DraftBlock("\n".join(lines), BlockKind.TABLE)]
    return table_blocks([list(map(cell_of, row)) for row in rows])
