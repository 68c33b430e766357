"""How lists nest, and the lead-in that gives each item its meaning."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise, takewhile

from summaries.core.document import BlockKind, Document
from summaries.core.text.lang import en
from summaries.core.text.qualifiers import CONDITION, EXCLUSION, LEADS_ON, denies
from summaries.core.words import count_words, ends_sentence
from workers.engine.text.boxes import CHOSEN, SURE_BOX
from workers.engine.text.draft import DraftBlock
from workers.engine.text.headings import LIST_NUMBER

_POINTS_ON = re.compile(r"\b(?:following|these|any of|listed|below|follows)\b|以下|下列|如下", re.IGNORECASE)
_YES_OR_NO = re.compile(r"(?:Yes|No)[,.!]|Only\b")
_AGREES = re.compile(
    r"(?i)\b(?:agree[sd]?|ordered|resolved|enacted|terms|conditions)"
    r"(?: as follows| that| to the following)?\W*$"
)
_PREAMBLE_WORDS = 200
_LONGEST_ITEM = 40  # words, of one that has no bullet
_MOST_BARE_ITEMS = 12
_LONGEST_RUBRIC = 6  # words
_FARTHEST_LIST = 3  # blocks below its heading
_ASIDES = (BlockKind.FOOTNOTE, BlockKind.CODE, BlockKind.HEADER)
_TITLES = (BlockKind.HEADING, BlockKind.CAPTION)
_DEEPEST_HEADING = 10


def nest(blocks: Sequence[DraftBlock]) -> None:
    """Sets each item's level from its indent and the style of its number, and finds items with no bullet."""
    _mark_bare_items(blocks)
    above: list[tuple[int, str]] = []
    label, governing = "", None
    for block in blocks:
        if block.kind is not BlockKind.LIST_ITEM:
            above, governing = (above, governing) if block.kind in _ASIDES else ([], None)
            continue
        number = LIST_NUMBER.match(block.text)
        previous, label = label, number[0].strip() if number else ""
        place = (block.level, _style(label, previous))
        if block.text.endswith(LEADS_ON):
            governing = place if not label else None
        elif place == governing:  # as on a slide, where the lead-in is a point like its items
            place = (block.level, "under")
        else:
            governing = None
        while above and above[-1][0] > place[0]:
            above.pop()
        above = above[: above.index(place) + 1] if place in above else [*above, place]
        block.level = len(above)


def _mark_bare_items(blocks: Sequence[DraftBlock]) -> None:
    for index, block in enumerate(blocks):
        if block.kind is not BlockKind.PARAGRAPH:
            continue
        if SURE_BOX.match(block.text):
            block.kind, block.level = BlockKind.LIST_ITEM, 0
        elif block.text.endswith(LEADS_ON):
            items: list[DraftBlock] = []
            for before, item in pairwise(blocks[index : index + 1 + _MOST_BARE_ITEMS]):
                if not _reads_as_item(
                    item, before.text, blocks[index + 1].text if denies(block.text) else ""
                ):
                    # A bare line over a marked list is that list's heading, and ends this one.
                    if item.kind is BlockKind.LIST_ITEM and len(items) > 1 and not denies(block.text):
                        items.pop()
                    break
                items.append(item)
            for item in items:
                item.kind, item.level = BlockKind.LIST_ITEM, 0


def _reads_as_item(block: DraftBlock, before: str, first: str) -> bool:
    """`first` is the first item under a lead-in that denies. There, a whole sentence can be an item too."""
    text = block.text
    if block.kind is not BlockKind.PARAGRAPH or count_words(text) > _LONGEST_ITEM or text.endswith(LEADS_ON):
        return False
    if text[0].islower() or not ends_sentence(text) or before.endswith((";", "; or", "; and")):
        return True
    is_statement, first_is = (one.partition(" ")[0] in en.SENTENCE_OPENERS for one in (text, first))
    return bool(first) and (
        text == first or (is_statement == first_is and ". " not in text and ends_sentence(first))
    )


def _style(label: str, previous: str) -> str:
    letters = label.strip("().")
    follows = len(letters) == 1 and previous.strip("().") == chr(ord(letters) - 1)  # (i) after (h)
    if re.fullmatch("[ivx]+", letters) and not follows:
        return "i"
    return re.sub(r"\d+", "1", re.sub("[a-z]", "a", label))


def is_needed_below(blocks: Sequence[DraftBlock], index: int) -> bool:
    """Whether it is a heading or a caption that what follows needs, such as "Not covered"."""
    title, below = blocks[index], blocks[index + 1 : index + 1 + _FARTHEST_LIST]
    if title.kind not in _TITLES or not below:
        return False
    if ends_sentence(title.text, "?？") and _YES_OR_NO.match(below[0].text):
        return True
    if title.kind is BlockKind.CAPTION:
        return below[0].kind in (BlockKind.HEADER, BlockKind.ROW, BlockKind.LIST_ITEM) and bool(
            EXCLUSION.search(title.text)
        )
    section = takewhile(lambda one: one.kind is not BlockKind.HEADING or one.level > title.level, below)
    kinds = [one.kind for one in section][
        : 1 if count_words(title.text) > _LONGEST_RUBRIC else None
    ]  # a headline is about more than its lists
    is_lead_in = (
        title.text.endswith(LEADS_ON) and count_words(title.text) > 2 and kinds[:1] == [BlockKind.LIST_ITEM]
    )
    return is_lead_in or (
        bool({BlockKind.LIST_ITEM, BlockKind.ROW} & set(kinds)) and bool(EXCLUSION.search(title.text))
    )


def lead_ins(document: Document) -> dict[int, int]:
    """For each sentence that has one, its lead-in. Both are indexes into the document's sentences."""
    places = defaultdict(list)
    for place, sentence in enumerate(document.sentences):
        places[sentence.block].append(place)
    texts = [document.text[start:end] for start, end, _ in document.sentences]
    found: dict[int, int] = {}
    above: list[tuple[int, int]] = []  # the level and the place of each lead-in that is still in force
    has_list = False
    for index, block in enumerate(document.blocks):
        own, kind = places[index], block.kind
        if kind in _ASIDES or (kind is BlockKind.CAPTION and not own):
            continue
        # A heading stands above paragraphs, and those above items and rows.
        level = {
            BlockKind.HEADING: block.level - _DEEPEST_HEADING,
            BlockKind.LIST_ITEM: max(block.level, 1),
        }.get(kind, 0)
        is_row = kind is BlockKind.ROW and not document.text.endswith(":", 0, block.end)
        has_list = has_list or kind is BlockKind.LIST_ITEM  # then a table is not what the lead-in points to
        is_under = bool(is_row and above and not has_list and EXCLUSION.search(texts[above[-1][1]]))
        if own and kind.is_prose and above and above[-1][1] == own[0] - 1:
            asked = ends_sentence(texts[own[0] - 1], "?？") and _YES_OR_NO.match(texts[own[0]])
            found |= {own[0]: own[0] - 1} if asked or denies(texts[own[0] - 1]) else {}
        while above and above[-1][0] >= level + is_under:
            above.pop()
        opening = next(
            (place for place in reversed(own) if _opens_a_list(texts[place], kind, place == own[-1])), None
        )
        question = above[-1][1] if above else None
        for place in own:
            is_option = CHOSEN.search(texts[place])
            if is_option and question is not None:
                found[place] = question
            elif above and (level > 0 or is_under or place == opening):
                found[place] = above[-1][1]
            question = question if is_option else place
        # "Non-disclosure agreement" is the document's name, and denies nothing in its clauses.
        is_title = index == 0 and kind is BlockKind.HEADING and _has_paragraph_next(document)
        if opening is not None and not is_title:
            above.append((level, opening))
            has_list = False
    return _without_preambles(found, texts)


def _has_paragraph_next(document: Document) -> bool:
    is_question = ends_sentence(document.text[: document.blocks[0].end], "?？")
    return not is_question and [one.kind for one in document.blocks[1:2]] == [BlockKind.PARAGRAPH]


def _without_preambles(found: dict[int, int], texts: Sequence[str]) -> dict[int, int]:
    """A line such as "It is agreed:" stands over pages of whole sentences, and changes none of them."""
    governed: Counter[int] = Counter()
    for place, opening in found.items():
        governed[opening] += count_words(texts[place])
    preambles = {
        opening
        for opening, words in governed.items()
        if words >= _PREAMBLE_WORDS
        and not (EXCLUSION.search(texts[opening]) or CONDITION.search(texts[opening]))
        and _AGREES.search(texts[opening])
    }
    return {
        place: opening
        for place, opening in found.items()
        if not (opening in preambles and texts[place][:1].isupper() and ends_sentence(texts[place]))
    }


def _opens_a_list(text: str, kind: BlockKind, is_last: bool) -> bool:
    if kind is BlockKind.ROW:
        return text.endswith(":")
    if is_last and (kind in _TITLES or text.endswith(LEADS_ON) or ends_sentence(text, "?？")):
        return True
    if ends_sentence(text):
        return bool(_POINTS_ON.search(text) and EXCLUSION.search(text))
    return is_last and (kind is not BlockKind.LIST_ITEM or bool(EXCLUSION.search(text)))
