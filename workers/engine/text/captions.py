"""The caption that a table's rows stand under, which often gives their units."""

from collections.abc import Iterable

from summaries.core.document import BlockKind, Document
from summaries.core.text.numbers import CURRENCIES, STATED_SCALE, Number, numbers_in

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
    for caption, row in rows:
        scale = STATED_SCALE.search(caption)
        if not scale or scale[1].lower() in text:
            continue
        given = {one.bare for one in numbers_in(row)}
        if any(one.bare in given and _is_bare_sum(one, caption) for one in numbers_in(text)):
            return f"{text[:-1]} (in {scale[1].lower()}s){text[-1]}"
    return text


def _is_bare_sum(number: Number, caption: str) -> bool:
    """Money with no scale. Where the caption makes exceptions, a sum with cents is taken for one."""
    value, unit = max(number.amounts)
    is_exception = "except" in caption.lower() and value != int(value)
    return unit in CURRENCIES and value == number.bare and not is_exception
