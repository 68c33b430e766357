"""How lists nest, and the lead-in that gives each item its meaning."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from summaries.core.document import BlockKind, Document
from summaries.core.words import count_words, ends_sentence
from workers.engine.text.boxes import CHOSEN, SURE_BOX
from workers.engine.text.draft import DraftBlock
from workers.engine.text.headings import LIST_NUMBER
from workers.engine.text.qualifiers import EXCLUSION

_LEADS_ON = (":", "：", "—", "–", ":-")
_POINTS_ON = re.compile(r"\b(?:following|these|below|follows)\b|以下|下列|如下", re.IGNORECASE)
_LONGEST_ITEM = 40  # words, of one that has no bullet
_ASIDES = (BlockKind.CAPTION, BlockKind.FOOTNOTE, BlockKind.CODE)


def nest(blocks: Sequence[DraftBlock]) -> None:
    """Sets each item's level from its indent and the style of its number, and finds items with no bullet."""
    above: list[tuple[int, str]] = []
    label, is_open = "", False
    for before, block in pairwise([DraftBlock(""), *blocks]):
        if block.kind is BlockKind.PARAGRAPH and not block.times:
            follows_on = is_open and _reads_as_item(block.text, before.text)
            if follows_on or SURE_BOX.match(block.text):
                block.kind, block.level = BlockKind.LIST_ITEM, before.level if follows_on and above else 0
            is_open = follows_on or block.text.endswith(_LEADS_ON)
        else:
            is_open = False
        if block.kind is not BlockKind.LIST_ITEM:
            above = above if block.kind in _ASIDES else []
            continue
        number = LIST_NUMBER.match(block.text)
        previous, label = label, number[0].strip() if number else ""
        place = (0 if is_open else block.level, _style(label, previous))
        while above and above[-1][0] > place[0]:
            above.pop()
        above = above[: above.index(place) + 1] if place in above else [*above, place]
        block.level = len(above)


def _reads_as_item(text: str, before: str) -> bool:
    is_fragment = text[0].islower() or not ends_sentence(text) or before.endswith((";", "; or", "; and"))
    return is_fragment and count_words(text) <= _LONGEST_ITEM and not text.endswith(_LEADS_ON)


def _style(label: str, previous: str) -> str:
    letters = label.strip("().")
    follows = len(letters) == 1 and previous.strip("().") == chr(ord(letters) - 1)  # (i) after (h)
    if re.fullmatch("[ivx]+", letters) and not follows:
        return "i"
    return re.sub(r"\d+", "1", re.sub("[a-z]", "a", label))


def heads_a_list(blocks: Sequence[DraftBlock], index: int) -> bool:
    """Whether it is a heading without which the items under it would mislead, such as "Not covered"."""
    heading = blocks[index]
    if heading.kind is not BlockKind.HEADING or index + 1 == len(blocks):
        return False
    return blocks[index + 1].kind is BlockKind.LIST_ITEM and bool(
        EXCLUSION.search(heading.text) or (heading.text.endswith(_LEADS_ON) and count_words(heading.text) > 2)
    )


def lead_ins(document: Document) -> dict[int, int]:
    """For each sentence that has one, its lead-in. Both are indexes into the document's sentences."""
    places = defaultdict(list)
    for place, sentence in enumerate(document.sentences):
        places[sentence.block].append(place)
    texts = [document.text[start:end] for start, end, _ in document.sentences]
    found: dict[int, int] = {}
    above: list[tuple[int, int]] = []  # the level and the place of each lead-in that is still in force
    for index, block in enumerate(document.blocks):
        own, is_item = places[index], block.kind is BlockKind.LIST_ITEM
        if block.kind in _ASIDES:
            continue
        level = max(block.level, 1) if is_item else 0
        if own and not is_item and above and above[-1][1] == own[0] - 1 and _denies(texts[own[0] - 1]):
            found[own[0]] = own[0] - 1 if block.kind.is_prose else own[0]
        while above and above[-1][0] >= level:
            above.pop()
        question = above[-1][1] if above else None
        for place in own:
            is_option = CHOSEN.search(texts[place])
            if is_option and question is not None:
                found[place] = question
            elif above:
                found[place] = above[-1][1]
            question = question if is_option else place
        if own and _opens_a_list(texts[own[-1]], block.kind):
            above.append((level, own[-1]))
    return {place: lead_in for place, lead_in in found.items() if place != lead_in}


def _denies(text: str) -> bool:
    return text.endswith(_LEADS_ON) and bool(EXCLUSION.search(text))


def _opens_a_list(text: str, kind: BlockKind) -> bool:
    if kind is BlockKind.ROW:
        return text.endswith(":")
    if text.endswith(_LEADS_ON) or ends_sentence(text, "?？"):
        return True
    if ends_sentence(text):
        return bool(EXCLUSION.search(text) and _POINTS_ON.search(text))
    return kind is not BlockKind.LIST_ITEM or bool(EXCLUSION.search(text))
