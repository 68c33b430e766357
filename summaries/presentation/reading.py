"""What was read from a document, and its sections as tick boxes."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from summaries.core.document import Document
from summaries.core.sections import Section, sections_of


@dataclass
class TickBox:
    index: int
    section: Section
    is_ticked: bool
    children: list["TickBox"] = field(default_factory=list)

    @property
    def total_words(self) -> int:
        return self.section.words + sum(child.total_words for child in self.children)


def tick_boxes(sections: Sequence[Section], ticked: Collection[int]) -> list[TickBox]:
    boxes = [TickBox(index, section, index in ticked) for index, section in enumerate(sections)]
    for box in boxes:
        if box.section.parent is not None:
            boxes[box.section.parent].children.append(box)
    return [box for box in boxes if box.section.parent is None]


def left_out_titles(documents: Sequence[Document], spans: Sequence[Sequence[int]]) -> list[str]:
    starts = {(position, start) for position, start, _ in spans}
    return [
        section.title
        for position, document in enumerate(documents if starts else ())
        for section in sections_of(document)
        if section.words and (position, section.start) in starts
    ]


def coverage(document: Document) -> str:
    """Such as "All 12 pages read". Empty if the reader left notes, which are more exact."""
    if document.notes or not document.pages:
        return ""
    unit, count = document.page_unit, document.pages[-1].number
    return f"1 {unit} read" if count == 1 else f"All {count:,} {unit}s read"


def lacked_ocr(document: Document) -> bool:
    """Whether pages were skipped for lack of tesseract, so that reading the file again may give more."""
    return any("tesseract" in note.lower() for note in document.notes)
