"""Paragraphs that a column's end, a page's end, a footnote or a figure cut in two become one again."""

from dataclasses import replace

from summaries.core.document import BlockKind
from summaries.core.words import WIDE
from workers.engine.text.draft import UNREAD, DraftBlock

from .garbled import UNMAPPED
from .hyphens import LineJoiner
from .paragraphs import BULLET, Paragraph, same_size

_MOST_PAGES_BETWEEN = 2  # a paragraph may skip this many pages of figures or tables


def rejoin(paragraphs: list[Paragraph], unread: set[int]) -> list[Paragraph]:
    """Merge the parts of each split paragraph. Whatever interrupted it is placed after it."""
    result: list[Paragraph] = []
    open_prose: list[Paragraph] = []  # the latest of each type size, so that a sidebar does not interrupt
    note: Paragraph | None = None
    cut: Paragraph | None = None  # broke off in mid-sentence, with no whole sentence since
    for paragraph in paragraphs:
        if paragraph.kind is BlockKind.FOOTNOTE:
            if note and not note.finished and not paragraph.rows[0].label:
                note.rows += paragraph.rows
                continue
            note = paragraph
        elif paragraph.kind is BlockKind.CODE and result and result[-1].kind is BlockKind.CODE:
            result[-1].rows += paragraph.rows
            continue
        elif paragraph.kind is BlockKind.HEADING:
            open_prose = []
        elif paragraph.kind.is_prose:
            start = next((other for other in open_prose if same_size(other.size, paragraph.size)), None)
            # A masthead or a figure's labels can stand between the two parts.
            if cut and cut.flow != paragraph.flow and paragraph.rows[0].text[0].islower():
                start = cut if same_size(cut.size, paragraph.size) else start
            if start and _continues(start, paragraph, unread):
                start.rows += paragraph.rows
                start.flow = paragraph.flow
            else:
                start = paragraph
                result.append(paragraph)
            open_prose = [start, *(other for other in open_prose if not same_size(other.size, start.size))]
            if not start.finished and start.rows[-1].full and len(start.rows) > 1:
                cut = start
            elif start.finished and cut and same_size(cut.size, start.size):
                cut = None
            continue
        result.append(paragraph)
    return result


def _continues(start: Paragraph, rest: Paragraph, unread: set[int]) -> bool:
    last, first = start.rows[-1], rest.rows[0]
    between = range(last.page + 1, first.page)
    if len(between) > _MOST_PAGES_BETWEEN or unread.intersection(between):
        return False
    if rest.kind is not BlockKind.PARAGRAPH:
        return False
    if first.text[0].islower() and first.text[1:2] == first.text[1:2].lower():  # not "iPhone"
        return not start.finished or (start.flow != rest.flow and last.full)
    # A line that is alone in its column always looks full.
    long = last.right - last.left > (8 if WIDE.match(first.text) else 12) * last.size
    # Chinese has no lower case to show that a sentence runs on.
    unspaced = bool(WIDE.match(last.text[-1])) and first.left < last.left + last.size
    return not start.finished and (start.flow != rest.flow or unspaced) and last.full and long


def to_blocks(paragraphs: list[Paragraph], joiner: LineJoiner) -> list[DraftBlock]:
    blocks: list[DraftBlock] = []
    for paragraph in paragraphs:
        first = paragraph.rows[0]
        blocks += [replace(block, page=first.page) for block in first.table] or [_to_block(paragraph, joiner)]
    return [block for block in blocks if block.text]


def _to_block(paragraph: Paragraph, joiner: LineJoiner) -> DraftBlock:
    rows = paragraph.rows
    parts = [row.text for row in rows]
    if paragraph.kind is BlockKind.LIST_ITEM and (bullet := BULLET.match(parts[0])):
        parts[0] = parts[0][bullet.end() :]
    margin = min(row.left for row in rows)
    turns, offset = [], 0
    for index, row in enumerate(rows):
        if index and row.page != rows[index - 1].page:
            turns.append((offset, row.page))
        if paragraph.kind is BlockKind.CODE:
            parts[index] = " " * min(round((row.left - margin) / (0.6 * row.size)), 40) + parts[index]
        if index + 1 < len(rows):
            if paragraph.kind in (BlockKind.TABLE, BlockKind.CODE):
                parts[index] += "\n"
            else:
                parts[index] = joiner.before(parts[index], parts[index + 1])
        offset += len(parts[index])
    text = UNMAPPED.sub(UNREAD, "".join(parts))
    level = round(rows[0].left / rows[0].size) if paragraph.kind is BlockKind.LIST_ITEM else paragraph.level
    return DraftBlock(text, paragraph.kind, level, rows[0].page, turns)
