"""What each paragraph is: heading, list item, footnote, table, code, caption or prose."""

import re
from collections import Counter

import regex

from summaries.core.document import BlockKind
from summaries.core.words import count_words, is_finished
from workers.engine.text.boxes import ANY_BOX
from workers.engine.text.roles import reads_as_prose

from .paragraphs import BULLET, CAPTION, ENUMERATOR, LEADER, Paragraph, same_size

_SECTION_NUMBER = re.compile(r"(?:\d{1,2}|[A-Z])((?:\.\d{1,2})*)\.?\s+[^\Wa-z\d]")
CHINESE_SECTION = re.compile(r"第.{1,3}[章节]|[一二三四五六七八九十]+、")
_MOST_HEADING_WORDS = 24


def assign_kinds(paragraphs: list[Paragraph], body_size: float) -> None:
    rows = [row for paragraph in paragraphs for row in paragraph.rows if not row.tabular]
    # If most of the text is monospace or bold, that style does not signal code or a heading.
    typed = sum(row.monospace for row in rows) > 0.7 * len(rows)
    all_bold = sum(row.bold for row in rows) > 0.7 * len(rows)
    for paragraph in paragraphs:
        paragraph.kind = _kind(paragraph, body_size, typed, all_bold)
    _mark_footnotes(paragraphs, body_size)
    _demote_runs_of_headings(paragraphs)
    headings = [paragraph for paragraph in paragraphs if paragraph.kind is BlockKind.HEADING]
    sizes = sorted({round(heading.size) for heading in headings}, reverse=True)
    for heading in headings:
        heading.level = min(sizes.index(round(heading.size)) + 1, 6)


def _kind(paragraph: Paragraph, body_size: float, typed: bool, all_bold: bool) -> BlockKind:
    text, rows = paragraph.text, paragraph.rows
    words = count_words(text)
    if rows[0].tabular:
        return BlockKind.TABLE
    if LEADER.search(text[-30:]):
        return BlockKind.CONTENTS
    if CAPTION.match(text) and words < 150:
        return BlockKind.CAPTION
    if not typed and all(row.monospace for row in rows) and not reads_as_prose(text):
        return BlockKind.CODE
    if "=" in text and words < 25 and re.search(r"\(\d{1,2}\)$", text):
        return BlockKind.CODE  # a numbered equation
    if BULLET.match(text) or ANY_BOX.match(text):
        return BlockKind.LIST_ITEM
    if ANY_BOX.search(text):
        return BlockKind.PARAGRAPH
    if not paragraph.finished and sum(map(len, regex.findall(r"[\p{L}\p{M}]{2,}", text))) < 0.25 * len(text):
        return BlockKind.CODE if "=" in text else BlockKind.TABLE
    if _is_heading(paragraph, words, body_size, all_bold):
        return BlockKind.HEADING
    if paragraph.size < 0.85 * body_size and words < 12 and not paragraph.finished:
        return BlockKind.CAPTION  # a label inside a figure
    return BlockKind.LIST_ITEM if ENUMERATOR.match(text) else BlockKind.PARAGRAPH


def _is_heading(paragraph: Paragraph, words: int, body_size: float, all_bold: bool) -> bool:
    text, rows = paragraph.text, paragraph.rows
    scale = paragraph.size / body_size
    numbered = _SECTION_NUMBER.match(text)
    if words > _MOST_HEADING_WORDS or len(rows) > 4 or scale < 0.85 or text[-1] in ",;，；。":
        return False
    if (text[0].islower() and scale < 1.4) or (text.endswith(".") and not (numbered and rows[0].bold)):
        return False
    if scale > 1.13 or (not all_bold and all(row.bold for row in rows)):
        return True
    if len(rows) > 1 or words > 12 or is_finished(text):
        return False
    return bool((numbered and numbered[1]) or CHINESE_SECTION.match(text) or (text.isupper() and words < 8))


def _mark_footnotes(paragraphs: list[Paragraph], body_size: float) -> None:
    # For each paragraph, whether only small type follows it in its column.
    at_foot, flow, small_below = [], None, True
    for paragraph in reversed(paragraphs):
        if paragraph.flow != flow:
            flow, small_below = paragraph.flow, True
        small_below &= paragraph.size < 0.93 * body_size
        at_foot.append(small_below)
    note: Paragraph | None = None
    body_flows = Counter(paragraph.flow for paragraph in paragraphs if paragraph.size >= 0.93 * body_size)
    for paragraph, foot in zip(paragraphs, reversed(at_foot), strict=True):
        if paragraph.kind is BlockKind.TABLE:
            continue
        label = paragraph.rows[0].label
        raised_or_small = paragraph.size < 0.93 * body_size or paragraph.cited
        runs_over = (
            note is not None
            and foot
            and same_size(note.size, paragraph.size)
            and (
                note.flow == paragraph.flow
                or (
                    not note.finished and paragraph.flow[0] - note.flow[0] <= 1 and body_flows[paragraph.flow]
                )
            )
        )
        if (label and raised_or_small) or runs_over:
            paragraph.kind, note = BlockKind.FOOTNOTE, paragraph


def _demote_runs_of_headings(paragraphs: list[Paragraph]) -> None:
    """Four or more "headings" in a row, all alike, are a list set in large type, as on a slide."""
    run: list[Paragraph] = []
    for paragraph in [*paragraphs, None]:
        heading = paragraph is not None and paragraph.kind is BlockKind.HEADING
        if not (
            heading and paragraph and run and (run[0].size, run[0].flow) == (paragraph.size, paragraph.flow)
        ):
            if len(run) >= 4:
                for item in run:
                    item.kind = BlockKind.LIST_ITEM
            run = []
        if heading and paragraph:
            run.append(paragraph)
