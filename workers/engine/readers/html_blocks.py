"""HTML into blocks, for every format that a library converts to HTML."""

import re
from collections.abc import Iterator

from lxml import etree, html
from lxml.html import HtmlElement

from summaries.core.document import BlockKind
from summaries.core.errors import InputError
from summaries.core.words import count_words, is_finished
from workers.engine.readers.html_inline import labels, simplify_inline
from workers.engine.text.clean import as_one_line
from workers.engine.text.draft import Draft, DraftBlock
from workers.engine.text.headings import mark_headings

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_KIND_OF_TAG = dict.fromkeys(_HEADINGS, BlockKind.HEADING) | {
    "li": BlockKind.LIST_ITEM,
    "pre": BlockKind.CODE,
    "caption": BlockKind.CAPTION,
    "figcaption": BlockKind.CAPTION,
    "nav": BlockKind.CONTENTS,
}
_BLOCK_TAGS = frozenset(_KIND_OF_TAG) | {
    "p", "div", "blockquote", "ul", "ol", "dl", "dt", "dd", "table", "tr", "td", "th", "hr", "section",
    "article", "aside", "header", "footer", "main", "figure", "details", "summary", "address", "center",
}  # fmt: skip
_PAGE_END = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)  # the parser reads nothing after it
_NOTE_ID = re.compile(r"(?:footnote-|endnote-|fn:?)\d")
_UNREAD_TAGS = ("head", "title", "script", "style", "template", "svg", "del", "s", "strike", "rt", "rp")
_KIND_OF_LABEL = {
    **dict.fromkeys(("footnote", "footnotes", "endnote", "endnotes", "rearnote"), BlockKind.FOOTNOTE),
    **dict.fromkeys(("reference", "references", "bibliography"), BlockKind.REFERENCE),
    **dict.fromkeys(("caption", "wp-caption-text", "thumbcaption"), BlockKind.CAPTION),
    **dict.fromkeys(("figcenter", "figleft", "figright"), BlockKind.CAPTION),
    "toc": BlockKind.CONTENTS,
}
_MAX_CELL_WORDS = 120
_MAX_BOLD_HEADING_WORDS = 14


def draft_from_html(markup: str) -> Draft:
    return draft_from_tree(parse_html(markup))


def parse_html(markup: str) -> HtmlElement:
    parser = html.HTMLParser(remove_comments=True, remove_pis=True, huge_tree=True, encoding="utf-8")
    root = html.document_fromstring(f"<body>{_PAGE_END.sub('', markup)}".encode(errors="ignore"), parser)
    # The parser gives up without raising, and would lose the rest of the text.
    if any(error.level == etree.ErrorLevels.FATAL for error in parser.error_log):
        raise InputError("The document's markup is damaged or nested too deeply to read.")
    return root


def draft_from_tree(root: HtmlElement, stylesheet: str = "") -> Draft:
    """The tree's blocks. The tree is modified: whatever is not read is removed from it."""
    notes = ["Struck-out text was left out."] if root.xpath("//s | //del | //strike") else []
    stylesheet += "".join(root.xpath("//style/text()"))
    etree.strip_elements(root, *_UNREAD_TAGS, with_tail=False)
    simplify_inline(root, stylesheet)
    try:
        return Draft(list(_blocks(root, BlockKind.PARAGRAPH, 0)), notes=notes)
    except RecursionError as error:
        raise InputError("The document's markup is nested too deeply to read.") from error


def mark_unstyled_headings(draft: Draft) -> None:
    # Guess headings only if the author styled none. The first two blocks may be just a title and subtitle.
    if not any(block.kind is BlockKind.HEADING for block in draft.blocks[2:]):
        mark_headings(draft.blocks)


def _blocks(element: HtmlElement, kind: BlockKind, level: int) -> Iterator[DraftBlock]:
    if element.tag == "table" and not _is_page_layout(element):
        yield from _table(element)
        return
    if element.tag == "li" and _NOTE_ID.match(element.get("id", "")):
        kind = BlockKind.FOOTNOTE
    elif element.tag in _BLOCK_TAGS and (known := labels(element) & _KIND_OF_LABEL.keys()):
        kind = _KIND_OF_LABEL[min(known)]
    elif kind is BlockKind.REFERENCE and element.tag in _HEADINGS:
        kind, level = BlockKind.HEADING, int(element.tag[1])
    elif kind.is_prose:
        kind = _KIND_OF_TAG.get(element.tag, kind)
        level = int(element.tag[1]) if element.tag in _HEADINGS else 0
        if _is_bold_heading(element, kind):
            kind, level = BlockKind.HEADING, 2

    parts = [element.text or ""]
    for child in element:
        if child.tag in _BLOCK_TAGS or any(inner.tag in _BLOCK_TAGS for inner in child.iterdescendants()):
            yield from _text_blocks("".join(parts), kind, level)
            yield from _blocks(child, kind, level)
            parts = []
        else:
            parts.append(child.text_content())
        parts.append(child.tail or "")
    yield from _text_blocks("".join(parts), kind, level)


def _text_blocks(text: str, kind: BlockKind, level: int) -> Iterator[DraftBlock]:
    """Split prose at a double line break, which people type to mean a new paragraph."""
    for part in text.split("\n\n") if kind.is_prose else [text]:
        if part.strip():
            yield DraftBlock(part if kind is BlockKind.CODE else part.strip(), kind, level)


def _is_bold_heading(element: HtmlElement, kind: BlockKind) -> bool:
    if element.tag != "p" or kind is not BlockKind.PARAGRAPH or len(element) != 1:
        return False
    text = element.text_content().strip()
    is_bold = element[0].tag in ("b", "strong") and element[0].text_content().strip() == text
    return is_bold and count_words(text) <= _MAX_BOLD_HEADING_WORDS and not is_finished(text.rstrip(":?"))


def _rows(table: HtmlElement) -> list[list[HtmlElement]]:
    return [row.xpath("./td | ./th") for row in table.xpath("./tr | ./*/tr")]


def _is_page_layout(table: HtmlElement) -> bool:
    """Whether the table only lays out prose, as in a text box or a newsletter's columns."""
    rows = _rows(table)
    return all(len(row) < 2 for row in rows) or any(
        count_words(cell.text_content()) > _MAX_CELL_WORDS for row in rows for cell in row
    )


def _table(table: HtmlElement) -> Iterator[DraftBlock]:
    for caption in table.findall("caption"):
        yield DraftBlock(caption.text_content(), BlockKind.CAPTION)
    rows = [[_cell_text(cell) for cell in row] for row in _rows(table)]
    yield DraftBlock("\n".join(" | ".join(row) for row in rows if any(row)), BlockKind.TABLE)


def _cell_text(cell: HtmlElement) -> str:
    return as_one_line(" ".join(block.text for block in _blocks(cell, BlockKind.TABLE, 0)))
