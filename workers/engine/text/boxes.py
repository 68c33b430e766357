"""Check boxes, and the options that they belong to."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from summaries.core.words import STOPS

TICKED, UNTICKED = "☒", "☐"

_TYPED = r"(?<!\S)\[{}\](?![^\s.,;])"
_TICK = re.compile(rf"[☒☑⊠⌧⮽🗵🗷🗹]|{_TYPED.format(' ?[xX✓✔] ?')}")
_SURE = rf"{_TICK.pattern}|☐|{_TYPED.format('[ _]{1,2}')}"
SURE_BOX = re.compile(_SURE)
_HOLLOW = "□◻❏❑❒⬜🗆🞎🞏🞐"  # bullets, unless something is ticked
ANY_BOX = re.compile(rf"{_SURE}|[{_HOLLOW}]")
# Options in one line are also marked by filling one in: "■ Yes □ No", "(x) Yes ( ) No".
_PAIRS = [
    ("■", "□"),
    ("√", "□"),
    ("✓", "□"),
    ("✓", "☐"),
    ("●", "○"),
    ("◉", "○"),
    ("(x)", "( )"),
    ("(X)", "( )"),
]
CHOSEN = re.compile("|".join([_TICK.pattern, *(f"^{re.escape(full)}" for full, _ in _PAIRS)]))
_QUESTION_END = re.compile(rf".*[:：{STOPS}]\s+(?=\S)|.*[：？]", re.DOTALL)


class Stretch(NamedTuple):
    start: int
    end: int
    is_ticked: bool | None  # None outside any option


def with_plain_boxes(lines: list[str]) -> list[str]:
    """Options on lines of their own, marked as "( )" and "(x)" or as "□" and "■", with ordinary boxes."""
    for full, empty in (("(x)", "( )"), ("(X)", "( )"), ("■", "□")):
        marks = [line[: len(full)] for line in lines if line]
        if {(full, empty), (empty, full)} & set(pairwise(marks)):
            boxes = {full: TICKED, empty: UNTICKED}
            lines = [boxes.get(line[: len(full)], line[: len(full)]) + line[len(full) :] for line in lines]
    return lines


def box_pattern(texts: Sequence[str]) -> re.Pattern[str]:
    """What counts as a box in this document."""
    return ANY_BOX if any(map(_TICK.search, texts)) else SURE_BOX


def stretches(text: str, pattern: re.Pattern[str]) -> Iterator[Stretch]:
    """The text, cut into its options and what stands before them. An option includes its box."""
    boxes = _boxes(text, pattern)
    if not boxes:
        yield Stretch(0, len(text), None)
        return
    if boxes[0].start and not text[boxes[-1].end :].strip(" .;"):  # each box follows its label
        question = _QUESTION_END.match(text[: boxes[0].start].rstrip(": ："))
        cuts = [question.end() if question else 0, *(box.end for box in boxes[:-1]), len(text)]
    else:
        cuts = [*(box.start for box in boxes), len(text)]
    yield Stretch(0, cuts[0], None)
    yield from map(Stretch, cuts, cuts[1:], (box.is_ticked for box in boxes))


def _boxes(text: str, pattern: re.Pattern[str]) -> list[Stretch]:
    filled: set[str] = set()
    for full, empty in _PAIRS:
        if empty in text and full in text:
            filled.add(full)
            pattern = re.compile(f"{pattern.pattern}|{re.escape(full)}|{re.escape(empty)}")
    boxes = [
        Stretch(*box.span(), box[0] in filled or bool(_TICK.match(box[0]))) for box in pattern.finditer(text)
    ]
    # In mid-sentence, "[ ]" and "[X]" are blanks to fill in, unless both kinds occur.
    are_blanks = all(text[box.start] == "[" and box.start and box.end < len(text) for box in boxes)
    return [] if are_blanks and len({box.is_ticked for box in boxes}) < 2 else boxes
