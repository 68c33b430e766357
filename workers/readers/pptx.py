"""PowerPoint: each slide's title, its shapes from top to bottom, then its speaker notes."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from html import escape
from pathlib import Path
from typing import Any

from lxml import etree
from pptx import Presentation
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.shapes.group import GroupShape

from summaries.core import limits
from summaries.core.errors import InputError
from workers.engine.text.draft import Draft
from workers.readers.characters import in_font
from workers.readers.containers import guarded, name_of, xml_member
from workers.readers.formulas import formula_text
from workers.readers.html_blocks import draft_from_html
from workers.readers.numbering import Counters, numeral

_TITLES = (PP_PLACEHOLDER.TITLE, PP_PLACEHOLDER.CENTER_TITLE, PP_PLACEHOLDER.VERTICAL_TITLE)
_FURNITURE = (PP_PLACEHOLDER.FOOTER, PP_PLACEHOLDER.HEADER, PP_PLACEHOLDER.DATE, PP_PLACEHOLDER.SLIDE_NUMBER)
_NUMBERS = {"alphaLc": "a", "alphaUc": "A", "romanLc": "i", "romanUc": "I"}
_DEEPEST = 8
_ALIGNED = 180_000  # half a centimetre


def read(path: Path) -> Draft:
    draft = Draft([], page_unit="slide")
    hidden, without_text, with_graphics, with_pictures = [], [], [], []
    with guarded(path, ".pptx", "a PowerPoint presentation"):
        show = Presentation(_as_presentation(path))
        slides, size = show.slides, (show.slide_width or 2**40, show.slide_height or 2**40)
        if len(slides) > limits.MAX_PAGES:
            raise InputError(f"The presentation is longer than the limit of {limits.MAX_PAGES:,} slides.")
        for number, slide in enumerate(slides, 1):
            if slide.element.get("show") in ("0", "false"):
                hidden.append(number)
                continue
            own = draft_from_html("".join(_slide_html(slide, size)))
            for block in own.blocks:
                block.page = number
            draft.blocks += own.blocks
            draft.notes += own.notes
            if not own.blocks:
                without_text.append(number)
            if any(not one.get("uri", "").endswith("/table") for one in slide.element.iter("{*}graphicData")):
                with_graphics.append(number)
            if own.blocks and slide.element.find(".//{*}pic") is not None:
                with_pictures.append(number)
    for numbers, note in (
        (hidden, "Hidden slides were left out"),
        (without_text, "Slides with no readable text"),
        (with_graphics, "Charts, SmartArt or embedded objects were not read on these slides"),
        (with_pictures, "Any text inside pictures was not read on these slides"),
    ):
        if numbers:
            draft.notes.append(f"{note}: {', '.join(map(str, numbers))}.")
    return draft


def _as_presentation(path: Path) -> io.BytesIO:
    """python-pptx refuses a slide show for its stated type alone, and skips shapes that hold equations."""
    with zipfile.ZipFile(path) as archive, zipfile.ZipFile(copy := io.BytesIO(), "w") as plain:
        for name in dict.fromkeys(archive.namelist()):
            content = archive.read(name) if name.endswith((".xml", ".rels")) else b""
            if name == "[Content_Types].xml":
                content = content.replace(b".slideshow.main", b".presentation.main")
            elif name.startswith("ppt/slides/") and b"oMath" in content:
                slide = xml_member(archive, name)
                etree.strip_elements(slide, "{*}Fallback")
                etree.strip_tags(slide, "{*}AlternateContent", "{*}Choice")
                content = etree.tostring(slide)
            plain.writestr(name, content)
    return copy


def _slide_html(slide: Any, size: tuple[int, int]) -> Iterator[str]:
    yield from _shapes_html(slide.shapes, size)
    if slide.has_notes_slide and (notes := slide.notes_slide.notes_placeholder) is not None:
        yield from _paragraphs(notes.element, "p")


def _shapes_html(shapes: Iterable[Any], slide: tuple[int, int] | None = None) -> Iterator[str]:
    """`slide` is its width and height. The shapes of a group are placed by the group's own measure."""
    for shape in _in_reading_order(list(shapes)):
        role = _role(shape)
        if shape.element.find("*/{*}cNvPr").get("hidden") in ("1", "true") or (
            slide and _is_outside(shape, *slide)
        ):
            yield f"<p hidden>{''.join(map(_inline, shape.element.iter('{*}p')))}</p>"
        elif isinstance(shape, GroupShape):
            yield from _shapes_html(shape.shapes)
        elif getattr(shape, "has_table", False):
            yield from _table(shape.element, shape.table.first_row)
        elif role in _TITLES:
            yield f"<h1>{' '.join(map(_inline, shape.element.iter('{*}p')))}</h1>"
        elif role not in _FURNITURE:
            is_label = role is PP_PLACEHOLDER.BODY and len(shape.element.findall(".//{*}p")) == 1
            is_list = role in (PP_PLACEHOLDER.BODY, PP_PLACEHOLDER.OBJECT) and not is_label
            yield from _paragraphs(shape.element, "li" if is_list else "p")


def _in_reading_order(shapes: list[Any]) -> list[Any]:
    """The title, then from the top. What stands close under a shape of the same width goes on from it."""
    ordered: list[Any] = []
    last_in_column: dict[tuple[int, int], Any] = {}
    for shape in sorted(shapes, key=lambda one: (_role(one) not in _TITLES, one.top or 0, one.left or 0)):
        column = (round((shape.left or 0) / _ALIGNED), round((shape.width or 0) / _ALIGNED))
        above = last_in_column.get(column)
        goes_on = (
            above
            and _role(above) not in _TITLES
            and (shape.top or 0) - (above.top or 0) - (above.height or 0) < 2 * _ALIGNED
        )
        ordered.insert(ordered.index(above) + 1 if goes_on else len(ordered), shape)
        last_in_column[column] = shape
    return ordered


def _is_outside(shape: Any, width: int, height: int) -> bool:
    left, top = shape.left or 0, shape.top or 0
    return left >= width or top >= height or left + (shape.width or 1) <= 0 or top + (shape.height or 1) <= 0


def _role(shape: Any) -> PP_PLACEHOLDER | None:
    return shape.placeholder_format.type if shape.is_placeholder else None


def _table(table: etree._Element, has_header: bool) -> Iterator[str]:
    yield "<table>"
    for index, row in enumerate(table.iter("{*}tr")):
        tag = "th" if has_header and not index else "td"
        yield "<tr>"
        for cell in row.iter("{*}tc"):
            if not (cell.get("hMerge") or cell.get("vMerge")):
                spans = f'colspan="{int(cell.get("gridSpan", 1))}" rowspan="{int(cell.get("rowSpan", 1))}"'
                yield f"<{tag} {spans}>{''.join(_paragraphs(cell, 'p'))}</{tag}>"
        yield "</tr>"
    yield "</table>"


def _paragraphs(element: etree._Element, usual_tag: str) -> Iterator[str]:
    counters = Counters()
    for paragraph in element.iter("{*}p"):
        if not (text := _inline(paragraph)).strip():
            continue
        properties, number = paragraph.find("{*}pPr"), paragraph.find("{*}pPr/{*}buAutoNum")
        depth = 0 if properties is None else min(int(properties.get("lvl", 0)), _DEEPEST)
        if number is not None:
            style = next(
                (first for name, first in _NUMBERS.items() if number.get("type").startswith(name)), "1"
            )
            count = counters.advance(depth, lambda _: 1)[-1] + int(number.get("startAt", 1)) - 1
            text = f"{numeral(count, style)}. {text}"
        is_item = depth or number is not None or paragraph.find("{*}pPr/{*}buChar") is not None
        tag = "li" if is_item else usual_tag
        yield f"{'<ul>' * depth}<{tag}>{text}</{tag}>{'</ul>' * depth}"


def _inline(paragraph: etree._Element) -> str:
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
