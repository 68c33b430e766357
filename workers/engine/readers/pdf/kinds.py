"""What each paragraph is: heading, list item, footnote, table, code, caption or prose."""

import re
from collections import Counter

from summaries.core.document import BlockKind
from summaries.core.words import count_words, is_finished

from .paragraphs import BULLET, CAPTION, ENUMERATOR, LEADER, Paragraph, same_size

_SECTION_NUMBER = re.compile(r"(?:\d{1,2}|[A-Z])((?:\.\d{1,2})*)\.?\s+[^\Wa-z\d]")
_CHINESE_SECTION = re.compile(r"第.{1,3}[章节]|[一二三四五六七八九十]+、")
_OPENING = re.compile(r"(?i)abstract|summary|introduction|zusammenfassung|摘\s*要|1\.?\s")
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


def find_title(paragraphs: list[Paragraph], body_size: float) -> str:
    """The largest heading of the first page, if it opens the page or stands out."""
    headings = [paragraph for paragraph in paragraphs if paragraph.kind is BlockKind.HEADING]
    first = [heading for heading in headings if heading.flow[0] == paragraphs[0].flow[0]]
    if not first:
        return ""
    title = max(first, key=lambda heading: heading.size)
    if title.size <= 1.3 * body_size or (first[0] is paragraphs[0] and first[0].size > 0.85 * title.size):
        title = first[0]
    stands_out = title is paragraphs[0] or title.size > 1.3 * body_size
    numbered = re.match(r"\d{1,2}[. ]|(?i:chapter) \d", title.text) or _CHINESE_SECTION.match(title.text)
    if not stands_out or numbered:
        return ""
    _demote_byline(paragraphs, title)
    return title.text


def _demote_byline(paragraphs: list[Paragraph], title: Paragraph) -> None:
    """Names and addresses between a paper's title and its abstract are neither headings nor prose."""
    start = next(index for index, paragraph in enumerate(paragraphs) if paragraph is title) + 1
    for end, paragraph in enumerate(paragraphs[start : start + 25], start):
        if _OPENING.match(paragraph.text):
            for byline in paragraphs[start:end]:
                byline.kind, byline.level = BlockKind.CAPTION, 0
            return
        if paragraph.flow[0] != title.flow[0] or (paragraph.finished and paragraph.kind.is_prose):
            return


def _kind(paragraph: Paragraph, body_size: float, typed: bool, all_bold: bool) -> BlockKind:
    text, rows = paragraph.text, paragraph.rows
    words = count_words(text)
    if rows[0].tabular:
        return BlockKind.TABLE
    if LEADER.search(text[-30:]):
        return BlockKind.CONTENTS
    if CAPTION.match(text) and words < 150:
        return BlockKind.CAPTION
    if not typed and all(row.monospace for row in rows):
        return BlockKind.CODE
    if "=" in text and words < 25 and re.search(r"\(\d{1,2}\)$", text):
        return BlockKind.CODE  # a numbered equation
    if BULLET.match(text):
        return BlockKind.LIST_ITEM
    if not paragraph.finished and sum(map(len, re.findall(r"[^\W\d]{2,}", text))) < 0.25 * len(text):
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
    return bool((numbered and numbered[1]) or _CHINESE_SECTION.match(text) or (text.isupper() and words < 8))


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
