"""Find the reference lists, contents pages and captions that a format did not label."""

import re
from dataclasses import replace
from itertools import takewhile

from summaries.core.document import BlockKind
from summaries.core.words import STOPS, count_words, is_finished
from workers.engine.text.draft import DraftBlock

_REFERENCES_HEADING = re.compile(
    r"(?:[\dIVX]{1,4}\.? )?(?:references?(?: cited| and notes| list)?|bibliography|(?:works|literature) cited"
    r"|further reading|literatur(?:verzeichnis)?|références|参 ?考 ?文 ?献)[:：]?",
    re.IGNORECASE,
)
_CITATION = re.compile(r"\b(?:1[5-9]|20)\d\d[a-z]?(?:\)|[.,;:]|$)|https?://|\bdoi\b|\bpp\.|^\[\d+\]")
_CONTENTS_HEADING = re.compile(
    r"(?:(?:table of )?contents|list of (?:figures|tables|illustrations)"
    r"|inhalt(?:sverzeichnis)?|目 ?录)[:：]?",
    re.IGNORECASE,
)
_LEADER = re.compile(r"(?:[.·…] ?){4}\s?(?:\d{1,4}|[ivx]{1,5})$")
_PAGE_NUMBER = re.compile(r"[\s.…](?:\d{1,3}|[ivx]{1,5})$")
# The mark after the number tells a caption from a sentence such as "Table 2 shows".
_CAPTION = re.compile(
    r"(?i:figure|fig\.|table|chart|exhibit|listing|abbildung|tabelle) ?"
    r"(?:[A-Z]?\d+(?:[.-]\d+)*+[a-z]?|[IVX]+)"
    r"(?: ?[:|—] ?\S|(?:\.| [–-]) [A-Z])|[图表] ?\d+(?:[.-]\d+)*+(?:[:：]| [^。]{1,40}$)"
    r"|(?:[图圖表][注註]|[图圖]片?[说說]明?|[图圖]片[来來]源) ?[:：]"
)
_CODE_SYMBOL = re.compile(r"[{}\\|]|(?<![=_])[=_](?![=_])|\w\(|^\s*(?:[$#]|>>>|//) ", re.MULTILINE)
_MAX_CAPTION_WORDS = 150
_MAX_ENTRY_WORDS = 25
_MAX_CITATION_WORDS = 80


def assign_roles(blocks: list[DraftBlock]) -> list[str]:
    """Relabel cleaned blocks in place. Returns notes for the user."""
    for index, block in enumerate(blocks):
        if not block.kind.is_prose and block.kind is not BlockKind.HEADING:
            continue
        if _REFERENCES_HEADING.fullmatch(block.text):
            _mark_references(block, _section_after(blocks, index))
        elif _CONTENTS_HEADING.fullmatch(block.text):
            _mark_contents(block, _section_after(blocks, index))
        elif _LEADER.search(block.text[-20:]) and _is_contents(block.text):
            block.kind = BlockKind.CONTENTS
        elif _CAPTION.match(block.text) and count_words(block.text) <= _MAX_CAPTION_WORDS:
            block.kind = BlockKind.CAPTION
    cited = (block for block in blocks if block.kind.is_prose or block.kind is BlockKind.ROW)
    if not any(any(map(str.isalnum, block.text)) for block in cited):
        blocks[:] = [line for block in blocks for line in _as_prose(block)]
        return ["The document has no running text, so its headings, table rows and other lines are used."]
    tables_and_code = sum(
        len(block.text) for block in blocks if block.kind in (BlockKind.TABLE, BlockKind.CODE)
    )
    if tables_and_code > sum(len(block.text) for block in blocks) / 2:
        return [
            "Most of the document is code, or tables whose cells are unclear. Summaries do not draw on those."
        ]
    has_table = any(block.kind is BlockKind.TABLE and "\n" in block.text for block in blocks)
    return ["Tables whose columns or headers are unclear are shown, but not summarized."] * has_table


def _section_after(blocks: list[DraftBlock], index: int) -> list[DraftBlock]:
    section = []
    for position in range(index + 1, len(blocks)):
        block = blocks[position]
        is_label = _REFERENCES_HEADING.fullmatch(block.text) or _CONTENTS_HEADING.fullmatch(block.text)
        if is_label or block.kind is BlockKind.HEADING:
            break
        if block.kind.is_prose or block.kind in (BlockKind.HEADER, BlockKind.ROW):
            section.append(block)
    return section


def _mark_references(heading: DraftBlock, section: list[DraftBlock]) -> None:
    """The list ends where citations stop outnumbering other blocks: prose may follow with no heading."""
    balance = best = length = 0
    for count, block in enumerate(section, 1):
        balance += 2 if _is_citation(block.text) else -1
        if balance > best:
            best, length = balance, count
    _relabel(heading, section[:length], BlockKind.REFERENCE)


def _is_citation(text: str) -> bool:
    """Whether citation cues are dense enough. A block may hold several entries, and prose has years too."""
    return len(_CITATION.findall(text)) * _MAX_CITATION_WORDS >= count_words(text)


def _mark_contents(heading: DraftBlock, section: list[DraftBlock]) -> None:
    def is_entry(block: DraftBlock) -> bool:
        is_label = count_words(block.text) <= _MAX_ENTRY_WORDS and not is_finished(block.text)
        return is_label or bool(_PAGE_NUMBER.search(block.text[-6:]))

    _relabel(heading, list(takewhile(is_entry, section)), BlockKind.CONTENTS)


def _is_contents(text: str) -> bool:
    entries = len(re.findall(r"[.·…] ?[.·…]\s?[\divx]", text))
    return count_words(text.replace(".", "")) <= _MAX_ENTRY_WORDS * entries


def _relabel(heading: DraftBlock, section: list[DraftBlock], kind: BlockKind) -> None:
    for block in section:
        heading.kind, block.kind = BlockKind.HEADING, kind


def _as_prose(block: DraftBlock) -> list[DraftBlock]:
    if block.page_turns:
        return [replace(block, kind=BlockKind.PARAGRAPH)]
    lines = filter(None, map(str.strip, block.text.split("\n")))
    return [DraftBlock(line, page=block.page) for line in lines]


def reads_as_prose(text: str) -> bool:
    """For text in a typewriter's face, which is as often a letter or a licence as it is code."""
    stops = len(re.findall(rf"[^\W\d]{{2}}[{STOPS}](?:\s|$)|[。！？]", text))
    words, symbols = count_words(text), len(_CODE_SYMBOL.findall(text))
    return words >= 8 and stops * 80 >= words and symbols <= words / 25
