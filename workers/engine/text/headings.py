"""Find headings that were typed and not styled. In doubt a line stays prose, where a summary can reach it."""

import re

from summaries.core.document import BlockKind
from summaries.core.speakers import SPEAKER
from summaries.core.text.lang import en
from summaries.core.text.qualifiers import denies
from summaries.core.words import count_words, is_finished, is_run_together, word_spans
from workers.engine.text.boxes import ANY_BOX
from workers.engine.text.draft import DraftBlock

LIST_NUMBER = re.compile(r"(?:\d{1,3}[.)]|\(\d{1,3}\)|\(?[a-z]\)|\(?[ivx]{2,4}\))\s+(?=\S)|\d{1,3}、(?=.)")
SIGN_OFF = re.compile(
    r"(?:(?:with )?(?:best|kind|kindest|warm|warmest|many) (?:regards|wishes|thanks)|regards|best"
    r"|thanks|thank you|cheers|(?:yours )?(?:sincerely|faithfully|truly)(?: yours)?|yours|respectfully"
    r"|all the best|mit freundlichen grüßen|cordialement|此致)[,.!，]?",
    re.IGNORECASE,
)

_SECTION_NUMBER = re.compile(
    r"(\d{1,2}(?:\.\d{1,2}){0,4})\.?\s+(?=[^\Wa-z\d])|[IVX]{1,5}\.\s|[一二三四五六七八九十]{1,3}、"
    r"|(?i:chapter|part|section|appendix|book)\s+(?:\d+|[A-Z]+)\b|第[\d一二三四五六七八九十百]{1,5}[章节部]"
)
_SOUNDS_LIKE_PROSE = re.compile(
    r"\b(?:I|[Ww]e|[Yy]ou|[Ii]t|[Hh]e|[Ss]he|[Tt]hey|[Mm]y|is|are|was|were|has|have|had|will|very|not)\b"
    r"|n['’]t\b|[.!?] |[=，。我你了]|\w (?:\d|[$€£])"
)
_MINOR_WORDS = en.ARTICLES | en.COORDINATORS | en.PREPOSITIONS
_MAX_HEADING_WORDS = 14
_MAX_PLAIN_HEADING_WORDS = 7
_MAX_HEADLINE_WORDS = 20
_MAX_STACKED_HEADINGS = 3
_MAX_SIGNATURE_LINES = 4


def mark_headings(blocks: list[DraftBlock]) -> None:
    """Relabel in place the short, unfinished lines that introduce prose or a list."""
    paragraphs = [block.text for block in blocks if block.kind is BlockKind.PARAGRAPH]
    long_ones = [text for text in paragraphs if len(text) > 80]
    # Where the writer leaves stops off anyway, as in chat or reviews, a missing one says nothing.
    is_punctuated = sum(map(is_finished, long_ones)) >= 0.6 * len(long_ones)
    is_punctuated &= not any(map(is_run_together, paragraphs))
    is_dialogue = sum(bool(SPEAKER.match(text)) for text in paragraphs) > max(len(paragraphs) / 3, 1)
    has_lower_case = not all(text.isupper() for text in paragraphs)
    kept = _signature_lines(blocks) | _denied_items(blocks)

    stacked = 0
    body: DraftBlock | None = None  # the nearest block below that is not a heading
    for index in reversed(range(len(blocks))):
        block = blocks[index]
        text = block.text.strip()
        may_head = body is not None and stacked < _MAX_STACKED_HEADINGS and _is_free_line(blocks, index)
        if body and may_head and index not in kept and not (is_dialogue and SPEAKER.match(text)):
            has_body = body.kind is not BlockKind.PARAGRAPH or is_finished(body.text)
            is_marked = _is_marked(text, has_lower_case) and (has_body or len(body.text) > 80)
            is_plain = is_punctuated and has_body and _is_plain_heading(text, body, is_first=index == 0)
            if is_marked or (is_plain and not _is_one_of_several_remarks(blocks, index)):
                number = _SECTION_NUMBER.match(text)
                block.kind = BlockKind.HEADING
                block.level = 1 + (number[1].count(".") if number and number[1] else 0)
        if block.kind is BlockKind.HEADING:
            stacked += 1
        else:
            stacked, body = 0, block


def _signature_lines(blocks: list[DraftBlock]) -> set[int]:
    """A letter's sign-off with the name and post under it, which may stand above a postscript."""
    found = set()
    for index, block in enumerate(blocks):
        if SIGN_OFF.fullmatch(block.text.strip()):
            found.add(index)
            for below in range(index + 1, min(index + 1 + _MAX_SIGNATURE_LINES, len(blocks))):
                if not _is_free_line(blocks, below) or _SECTION_NUMBER.match(blocks[below].text):
                    break
                found.add(below)
    return found


def _denied_items(blocks: list[DraftBlock]) -> set[int]:
    """The bare lines under "You must never:". The last of several may head a list of its own."""
    found: set[int] = set()
    for first in (index + 1 for index, block in enumerate(blocks) if denies(block.text.strip())):
        if first in found:
            continue
        end = first
        while (
            end < len(blocks) and _is_free_line(blocks, end) and not _SECTION_NUMBER.match(blocks[end].text)
        ):
            end += 1
        heads_a_list = first + 1 < end < len(blocks) and blocks[end].kind is BlockKind.LIST_ITEM
        found.update(range(first, end - heads_a_list))
    return found


def _is_free_line(blocks: list[DraftBlock], index: int) -> bool:
    """Short, unfinished, and not one item among several."""
    text = blocks[index].text.strip()
    if not blocks[index].kind.is_prose or len(text) > 160 or "\n" in text or not any(map(str.isalpha, text)):
        return False
    if ANY_BOX.search(text) or text[0].islower() or text.rstrip('"”')[-1] in ",;，；-—" or is_finished(text):
        return False
    if blocks[index].kind is BlockKind.PARAGRAPH:
        return True
    neighbours = [*blocks[max(index - 1, 0) : index], *blocks[index + 1 : index + 2]]
    return bool(_SECTION_NUMBER.match(text)) and all(
        one.kind is not BlockKind.LIST_ITEM for one in neighbours
    )


def _is_one_of_several_remarks(blocks: list[DraftBlock], index: int) -> bool:
    """Notes are often typed one to a line, without stops."""

    def is_remark(position: int) -> bool:
        if not (0 <= position < len(blocks) and _is_free_line(blocks, position)):
            return False
        return _length(blocks[position].text) > 3 and not _is_marked(blocks[position].text, True)

    return is_remark(index) and (is_remark(index - 1) or is_remark(index + 1))


def _is_marked(text: str, capitals_stand_out: bool) -> bool:
    """By a section number, capitals or title case."""
    if _length(text) > _MAX_HEADING_WORDS:
        return False
    if _SECTION_NUMBER.match(text):
        return True
    if text.isupper():
        return capitals_stand_out and "，" not in text
    main_words = [word for word in text.split() if word[0].isalpha() and word not in _MINOR_WORDS]
    is_title_case = len(main_words) > 1 and all(word[0].isupper() for word in main_words)
    return is_title_case and not _SOUNDS_LIKE_PROSE.search(text) and not _is_turn(text)


def _is_plain_heading(text: str, body: DraftBlock, is_first: bool) -> bool:
    ratio = count_words(body.text[:2000]) / max(count_words(text), 1)
    if is_first and ratio >= 1.5 and not re.search(r"^(?:I|We|My)\b|[.!?] [A-Z]|。", text):
        return _length(text) <= _MAX_HEADLINE_WORDS
    if _length(text) > _MAX_PLAIN_HEADING_WORDS or _SOUNDS_LIKE_PROSE.search(text) or _is_turn(text):
        return False
    return ratio >= 2 or body.kind is not BlockKind.PARAGRAPH


def _length(text: str) -> float:
    """The length in words, with a single character, as in Chinese, counting as half."""
    return sum(0.5 if end - start == 1 else 1 for start, end in word_spans(text))


def _is_turn(text: str) -> bool:
    """On a line by itself, a longer name is more likely a title before its subtitle."""
    return bool((label := SPEAKER.match(text)) and len(label[1].split()) <= 4)
