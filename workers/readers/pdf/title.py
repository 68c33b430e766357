"""Which of the first page's headings is the document's title."""

import re
from itertools import dropwhile, takewhile

from summaries.core.document import BlockKind
from summaries.core.words import count_words

from .kinds import CHINESE_SECTION
from .paragraphs import Paragraph

_OPENING = re.compile(r"(?i)abstract|summary|introduction|zusammenfassung|摘\s*要|1\.?\s")
_ISSUE = re.compile(r"(?i)\b(?:vol(?:ume)?|issue)\b\.? (?:no\. )?[\dIVX]+\b|\bISSN\b")
_LONGEST_BANNER = 6  # words


def find_title(paragraphs: list[Paragraph], body_size: float, stated: str) -> str:
    """The heading that the file states, or else the largest, if it opens the page or stands out."""
    headings = [paragraph for paragraph in paragraphs if paragraph.kind is BlockKind.HEADING]
    first = [heading for heading in headings if heading.flow[0] == paragraphs[0].flow[0]]
    if not first:
        return ""
    title = max(first, key=lambda heading: heading.size)
    if title.size <= 1.3 * body_size or (first[0] is paragraphs[0] and first[0].size > 0.85 * title.size):
        title = first[0]
    stands_out = title is paragraphs[0] or title.size > 1.3 * body_size
    numbered = re.match(r"\d{1,2}[. ]|(?i:chapter) \d", title.text) or CHINESE_SECTION.match(title.text)
    if not stands_out or numbered:
        return ""
    title = next((one for one in first if one.text.casefold() == stated.casefold()), None) or _under_banner(
        paragraphs, title
    )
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


def _under_banner(paragraphs: list[Paragraph], title: Paragraph) -> Paragraph:
    """A periodical's name is its largest text. The article's title is the longest of the next headings."""
    page = list(takewhile(lambda one: one.flow[0] == title.flow[0], paragraphs))
    has_issue = any(
        _ISSUE.search(one.text) and one.rows[0].baseline < title.rows[-1].baseline + 80 for one in page
    )
    if not has_issue or count_words(title.text) > _LONGEST_BANNER:
        return title
    below = (
        one for one in page if one.rows[0].baseline > title.rows[-1].baseline and not _ISSUE.search(one.text)
    )
    stack = takewhile(_is_heading, dropwhile(lambda one: not _is_heading(one), below))
    return max(
        stack, key=lambda one: (round(one.size), len(re.findall(r"[^\W\d]{3,}", one.text))), default=title
    )


def _is_heading(paragraph: Paragraph) -> bool:
    return paragraph.kind is BlockKind.HEADING
