"""The caption that a table's rows stand under, which often gives their units."""

import re
from collections.abc import Iterable

from summaries.core.document import BlockKind, Document
from workers.engine.text.numbers import STATED_SCALE, Number, numbers_in

_LONGEST_UNITS_LINE = 120  # characters


def captions_of(document: Document) -> dict[int, str]:
    """By the block of each row. A short line such as "(in millions)" counts as a caption too."""
    captions: dict[int, str] = {}
    above: list[str] = []
    is_in_table = False
    for index, block in enumerate(document.blocks):
        if block.kind is BlockKind.ROW:
            is_in_table = True
            if above:
                captions[index] = " ".join(above)
        elif block.kind is not BlockKind.HEADER:
            text = document.text[block.start : block.end]
            gives_units = len(text) <= _LONGEST_UNITS_LINE and STATED_SCALE.search(text)
            is_caption = block.kind is BlockKind.CAPTION or gives_units
            above = [*([] if is_in_table else above[-1:]), text] if is_caption else []
            is_in_table = False
    return captions


def with_scale(text: str, rows: Iterable[tuple[str, str]]) -> str:
    """Adds "(in millions)" to a sentence that gives a row's figure bare. Each row comes after its caption."""
    bare = {one.bare for one in numbers_in(text) if max(one.amounts).value == one.bare and _is_quantity(one)}
    for caption, row in rows:
        scale = STATED_SCALE.search(caption)
        if scale and scale[1].lower() not in text and any(one.bare in bare for one in numbers_in(row)):
            return f"{text[:-1]} (in {scale[1].lower()}s){text[-1]}"
    return text


def _is_quantity(number: Number) -> bool:
    """A year, a percentage or an amount with cents is not in the table's scale."""
    return not re.fullmatch(r"(?:19|20)\d\d|.*(?:%|cent|\.\d\d)|\d", number.text)
