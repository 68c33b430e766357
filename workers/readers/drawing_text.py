"""Text in DrawingML, as slides, charts and SmartArt store it, as HTML."""

import re
from collections.abc import Iterator
from html import escape

from lxml import etree

from workers.readers.characters import in_font
from workers.readers.containers import name_of
from workers.readers.formulas import formula_text
from workers.readers.numbering import Counters, numeral

_NUMBERS = {"alphaLc": "a", "alphaUc": "A", "romanLc": "i", "romanUc": "I"}
_DEEPEST = 8


def paragraphs_html(element: etree._Element, usual_tag: str, indent: int = 0) -> Iterator[str]:
    counters = Counters()
    for paragraph in element.iter("{*}p"):
        if not (text := inline_html(paragraph)).strip():
            continue
        properties, number = paragraph.find("{*}pPr"), paragraph.find("{*}pPr/{*}buAutoNum")
        depth = min(indent + (0 if properties is None else int(properties.get("lvl", 0))), _DEEPEST)
        if number is not None:
            style = next(
                (first for name, first in _NUMBERS.items() if number.get("type").startswith(name)), "1"
            )
            count = counters.advance(depth, lambda _: 1)[-1] + int(number.get("startAt", 1)) - 1
            text = f"{numeral(count, style)}. {text}"
        is_item = depth or number is not None or paragraph.find("{*}pPr/{*}buChar") is not None
        tag = "li" if is_item else usual_tag
        yield f"{'<ul>' * depth}<{tag}>{text}</{tag}>{'</ul>' * depth}"


def inline_html(paragraph: etree._Element) -> str:
    return "".join(map(_run_html, paragraph))


def _run_html(run: etree._Element) -> str:
    if (math := run.find(".//{*}oMath")) is not None:
        return escape(formula_text(math))
    if name_of(run) == "br":
        return "<br>"
    text, properties = run.findtext("{*}t", ""), run.find("{*}rPr")
    if properties is None:
        return escape(text)
    fonts = {name_of(font): font.get("typeface", "") for font in properties}
    text = in_font(text, fonts.get("latin", ""))
    text = re.sub("[\uf020-\uf0ff]+", lambda symbols: in_font(symbols[0], fonts.get("sym", "")), text)
    if properties.get("strike", "noStrike") != "noStrike":
        return f"<s>{escape(text)}</s>"
    shift = float(properties.get("baseline", "0").rstrip("%"))
    tag = "sup" if shift > 0 else "sub" if shift < 0 else "span"
    return f"<{tag}>{escape(text)}</{tag}>"
