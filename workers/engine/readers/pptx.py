"""PowerPoint: each slide's title, its shapes from top to bottom, then its speaker notes."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from lxml import etree
from pptx import Presentation
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.shapes.group import GroupShape

from summaries.core import limits
from summaries.core.document import BlockKind
from summaries.core.errors import InputError
from workers.engine.readers.containers import guarded
from workers.engine.readers.html_inline import lowered, raised
from workers.engine.text.clean import as_one_line
from workers.engine.text.draft import Draft, DraftBlock

_TITLES = (PP_PLACEHOLDER.TITLE, PP_PLACEHOLDER.CENTER_TITLE, PP_PLACEHOLDER.VERTICAL_TITLE)
_FURNITURE = (PP_PLACEHOLDER.FOOTER, PP_PLACEHOLDER.HEADER, PP_PLACEHOLDER.DATE, PP_PLACEHOLDER.SLIDE_NUMBER)


def read(path: Path) -> Draft:
    draft = Draft([], page_unit="slide")
    hidden, without_text, with_graphics = [], [], []
    with guarded(path, ".pptx", "a PowerPoint presentation"), path.open("rb") as file:
        slides = Presentation(file).slides
        if len(slides) > limits.MAX_PAGES:
            raise InputError(f"The presentation is longer than the limit of {limits.MAX_PAGES:,} slides.")
        for number, slide in enumerate(slides, 1):
            if slide.element.get("show") in ("0", "false"):
                hidden.append(number)
                continue
            blocks = [block for block in _slide_blocks(slide) if block.text.strip()]
            for block in blocks:
                block.page = number
            draft.blocks += blocks
            if not blocks:
                without_text.append(number)
            if _has_unread_graphics(slide.element):
                with_graphics.append(number)
    for numbers, note in (
        (hidden, "Hidden slides were left out"),
        (without_text, "Slides with no readable text"),
        (with_graphics, "Charts, SmartArt, equations or embedded objects were not read on these slides"),
    ):
        if numbers:
            draft.notes.append(f"{note}: {', '.join(map(str, numbers))}.")
    return draft


def _has_unread_graphics(slide: etree._Element) -> bool:
    graphics = (data.get("uri", "") for data in slide.iter("{*}graphicData"))
    return any(not uri.endswith("/table") for uri in graphics) or slide.find(".//{*}oMath") is not None


def _slide_blocks(slide: Any) -> Iterator[DraftBlock]:
    yield from _shape_blocks(slide.shapes)
    if slide.has_notes_slide and (notes := slide.notes_slide.notes_placeholder) is not None:
        yield from map(DraftBlock, _paragraphs(notes.element))


def _shape_blocks(shapes: Iterable[Any]) -> Iterator[DraftBlock]:
    for shape in sorted(shapes, key=lambda one: (_role(one) not in _TITLES, one.top or 0, one.left or 0)):
        role = _role(shape)
        if isinstance(shape, GroupShape):
            yield from _shape_blocks(shape.shapes)
        elif getattr(shape, "has_table", False):
            rows = [
                [as_one_line(" ".join(_paragraphs(cell))) for cell in row.iter("{*}tc")]
                for row in shape.element.iter("{*}tr")
            ]
            yield DraftBlock("\n".join(" | ".join(row) for row in rows if any(row)), BlockKind.TABLE)
        elif role in _TITLES:
            yield DraftBlock(" ".join(_paragraphs(shape.element)), BlockKind.HEADING, 1)
        elif role not in _FURNITURE:
            is_list = role in (PP_PLACEHOLDER.BODY, PP_PLACEHOLDER.OBJECT)
            for text in _paragraphs(shape.element):
                yield DraftBlock(text, BlockKind.LIST_ITEM if is_list else BlockKind.PARAGRAPH)


def _role(shape: Any) -> PP_PLACEHOLDER | None:
    return shape.placeholder_format.type if shape.is_placeholder else None


def _paragraphs(element: etree._Element) -> Iterator[str]:
    for paragraph in element.iter("{*}p"):
        yield "".join(map(_run_text, paragraph.iter("{*}r", "{*}fld", "{*}br")))


def _run_text(run: etree._Element) -> str:
    text, properties = run.findtext("{*}t", "\n"), run.find("{*}rPr")
    shift = 0 if properties is None else float(properties.get("baseline", "0").rstrip("%"))
    return raised(text) if shift > 0 else lowered(text) if shift < 0 else text
