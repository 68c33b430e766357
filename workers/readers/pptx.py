"""PowerPoint: each slide's title, its shapes from top to bottom, then its speaker notes."""

import io
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from lxml import etree
from pptx import Presentation
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.shapes.group import GroupShape

from summaries.core import limits
from summaries.core.errors import InputError
from workers.engine.text.draft import Draft
from workers.readers.containers import guarded, xml_member
from workers.readers.drawing_text import inline_html, paragraphs_html
from workers.readers.graphics import Graphics, is_foreign
from workers.readers.html_blocks import draft_from_html
from workers.readers.inner_pictures import InnerPictures

_TITLES = (PP_PLACEHOLDER.TITLE, PP_PLACEHOLDER.CENTER_TITLE, PP_PLACEHOLDER.VERTICAL_TITLE)
_FURNITURE = (PP_PLACEHOLDER.FOOTER, PP_PLACEHOLDER.HEADER, PP_PLACEHOLDER.DATE, PP_PLACEHOLDER.SLIDE_NUMBER)
_ALIGNED = 180_000  # half a centimetre


def read(path: Path) -> Draft:
    draft = Draft([], page_unit="slide")
    hidden, without_text, with_graphics, with_pictures = [], [], [], []
    with guarded(path, ".pptx", "a PowerPoint presentation"), zipfile.ZipFile(path) as archive:
        pictures = InnerPictures(archive)
        show = Presentation(_as_presentation(archive))
        slides, size = show.slides, (show.slide_width or 2**40, show.slide_height or 2**40)
        if len(slides) > limits.MAX_PAGES:
            raise InputError(f"The presentation is longer than the limit of {limits.MAX_PAGES:,} slides.")
        for number, slide in enumerate(slides, 1):
            if slide.element.get("show") in ("0", "false"):
                hidden.append(number)
                continue
            related = slide.part.rels.items()
            members = {key: one.target_partname[1:] for key, one in related if not one.is_external}
            graphics, unread = Graphics(archive, members, pictures), pictures.unread
            own = draft_from_html("".join(_slide_html(slide, graphics, size)))
            for block in own.blocks:
                block.page = number
            draft.blocks += own.blocks
            draft.notes += own.notes
            if not own.blocks:
                without_text.append(number)
            if graphics.has_unread or any(map(is_foreign, slide.element.iter("{*}graphicData"))):
                with_graphics.append(number)
            if own.blocks and pictures.unread > unread:
                with_pictures.append(number)
    for numbers, note in (
        (hidden, "Hidden slides were left out"),
        (without_text, "Slides with no readable text"),
        (with_graphics, "Some charts or embedded objects were not read on these slides"),
        (with_pictures, "No text was read in some pictures on these slides"),
    ):
        if numbers:
            draft.notes.append(f"{note}: {', '.join(map(str, numbers))}.")
    draft.notes += pictures.notes
    return draft


def _as_presentation(archive: zipfile.ZipFile) -> io.BytesIO:
    """python-pptx refuses a slide show for its stated type alone, and skips shapes that hold equations."""
    with zipfile.ZipFile(copy := io.BytesIO(), "w") as plain:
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


def _slide_html(slide: Any, graphics: Graphics, size: tuple[int, int]) -> Iterator[str]:
    yield from _shapes_html(slide.shapes, graphics, size)
    if slide.has_notes_slide and (notes := slide.notes_slide.notes_placeholder) is not None:
        yield from paragraphs_html(notes.element, "p")


def _shapes_html(
    shapes: Iterable[Any], graphics: Graphics, slide: tuple[int, int] | None = None
) -> Iterator[str]:
    """`slide` is its width and height. The shapes of a group are placed by the group's own measure."""
    for shape in _in_reading_order(list(shapes)):
        role = _role(shape)
        if shape.element.find("*/{*}cNvPr").get("hidden") in ("1", "true") or (
            slide and _is_outside(shape, *slide)
        ):
            yield f"<p hidden>{''.join(map(inline_html, shape.element.iter('{*}p')))}</p>"
        elif isinstance(shape, GroupShape):
            yield from _shapes_html(shape.shapes, graphics)
        elif getattr(shape, "has_table", False):
            yield from _table(shape.element, shape.table.first_row)
        elif role in _TITLES:
            yield f"<h1>{' '.join(map(inline_html, shape.element.iter('{*}p')))}</h1>"
        elif role not in _FURNITURE:
            is_label = role is PP_PLACEHOLDER.BODY and len(shape.element.findall(".//{*}p")) == 1
            is_list = role in (PP_PLACEHOLDER.BODY, PP_PLACEHOLDER.OBJECT) and not is_label
            yield from paragraphs_html(shape.element, "li" if is_list else "p")
            yield graphics.html(shape.element)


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
                yield f"<{tag} {spans}>{''.join(paragraphs_html(cell, 'p'))}</{tag}>"
        yield "</tr>"
    yield "</table>"
