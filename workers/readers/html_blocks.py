"""HTML into blocks, for every format that a library converts to HTML."""

import re
from collections.abc import Callable, Iterator

from lxml import etree, html
from lxml.html import HtmlElement

from summaries.core.document import BlockKind
from summaries.core.errors import InputError
from summaries.core.text.qualifiers import denies
from summaries.core.words import count_words, is_finished
from workers.engine.text.draft import Draft, DraftBlock
from workers.engine.text.headings import LIST_NUMBER, mark_headings
from workers.engine.text.roles import reads_as_prose
from workers.readers.html_inline import NOTE_ID, labels, simplify_inline, write_formulas
from workers.readers.html_styles import apply_styles
from workers.readers.html_tables import blocks_of_table, is_layout, is_list
from workers.readers.plain import draft_from_text, is_item

HIDDEN_NOTE = "Hidden text was left out."
PICTURES_NOTE = "Any text inside pictures was not read."
STRUCK_NOTE = "Struck-out text was left out."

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
    "form", "fieldset", "legend", "textarea",
}  # fmt: skip
_PAGE_END = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)  # the parser reads nothing after it
_STRIKE_TAG = re.compile(r"(</?)s(?:trike)?(?=[\s>])", re.IGNORECASE)  # the parser would end one at a <p>
_UNREAD_TAGS = ("head", "title", "script", "style", "template", "svg", "rt", "rp")
_STRUCK = "//*[self::del or @data-struck]"
_TYPED_BULLET = re.compile(r"\s*(?:[•·◦▪]|[o⮚❖✓§\uf0b7-](?:\t|\s{3})|[–-] (?=[A-Z]))\s*")
_LARGEST_ICON = 100  # pixels
_KIND_OF_LABEL = {
    **dict.fromkeys(("footnote", "footnotes", "endnote", "endnotes", "rearnote"), BlockKind.FOOTNOTE),
    **dict.fromkeys(("reference", "references", "bibliography"), BlockKind.REFERENCE),
    **dict.fromkeys(("caption", "wp-caption-text", "thumbcaption"), BlockKind.CAPTION),
    **dict.fromkeys(("figcenter", "figleft", "figright"), BlockKind.CAPTION),
    "toc": BlockKind.CONTENTS,
}
_MAX_BOLD_HEADING_WORDS = 14


def draft_from_html(markup: str) -> Draft:
    return draft_from_tree(parse_html(markup))


def parse_html(markup: str) -> HtmlElement:
    parser = html.HTMLParser(remove_comments=True, remove_pis=True, huge_tree=True, encoding="utf-8")
    markup = _STRIKE_TAG.sub(r"\1del", markup)
    root = html.document_fromstring(f"<body>{_PAGE_END.sub('', markup)}".encode(errors="ignore"), parser)
    # The parser gives up without raising, and would lose the rest of the text.
    if any(error.level == etree.ErrorLevels.FATAL for error in parser.error_log):
        raise InputError("The document's markup is damaged or nested too deeply to read.")
    return root


def draft_from_tree(
    root: HtmlElement, stylesheet: str = "", prepare: Callable[[HtmlElement], None] = lambda root: None
) -> Draft:
    """The tree's blocks. The tree is modified: whatever is not read is removed from it.

    `prepare` is called once styles have been applied. It may remove more, or show what is `hidden`.
    """
    try:
        apply_styles(root, stylesheet)
        write_formulas(root)
        prepare(root)
        etree.strip_elements(root, *_UNREAD_TAGS, with_tail=False)
        notes = [HIDDEN_NOTE] * _drop(root, "//body//*[@hidden]") + [STRUCK_NOTE] * _drop(root, _STRUCK)
        simplify_inline(root)
        notes += [PICTURES_NOTE] * any(map(_may_hold_text, root.iter("img")))
        return Draft(list(_blocks(root, BlockKind.PARAGRAPH, 0)), notes=notes)
    except RecursionError as error:
        raise InputError("The document's markup is nested too deeply to read.") from error


def _drop(root: HtmlElement, path: str) -> bool:
    """Empties these elements. Returns whether they had any text."""
    had_text = False
    for element in root.xpath(path):
        had_text |= bool(element.text_content().strip())
        element.clear(keep_tail=True)
        element.tag = "span" if element.tag == "img" else element.tag
    return had_text


def _may_hold_text(picture: HtmlElement) -> bool:
    return not ((width := picture.get("width", "")[:5]).isdecimal() and int(width) < _LARGEST_ICON)


def mark_unstyled_headings(draft: Draft) -> None:
    # Guess headings only if the author styled none. The first two blocks may be just a title and subtitle.
    if not any(block.kind is BlockKind.HEADING for block in draft.blocks[2:]):
        mark_headings(draft.blocks)


def _blocks(element: HtmlElement, kind: BlockKind, level: int) -> Iterator[DraftBlock]:
    if element.tag == "table" and kind.is_prose and not is_layout(element) and "toc" not in labels(element):
        yield from (DraftBlock(one.text_content(), BlockKind.CAPTION) for one in element.findall("caption"))
        yield from blocks_of_table(element, lambda cell: list(_blocks(cell, BlockKind.PARAGRAPH, 0)))
        return
    if element.tag == "table" and kind.is_prose and is_list(element):
        for cell in element.xpath("(./tr | ./*/tr)/*"):
            cell.tag = "h6" if cell.tag == "th" else "li"
    if element.tag == "pre" and kind.is_prose and reads_as_prose(text := element.text_content()):
        yield from draft_from_text(text).blocks
        return
    if element.tag == "li" and NOTE_ID.match(element.get("id", "")):
        kind = BlockKind.FOOTNOTE
    elif element.tag in _BLOCK_TAGS and (known := labels(element) & _KIND_OF_LABEL.keys()):
        kind = _KIND_OF_LABEL[min(known)]
    elif kind is BlockKind.REFERENCE and element.tag in _HEADINGS:
        kind, level = BlockKind.HEADING, int(element.tag[1])
    elif kind.is_prose:
        kind = _KIND_OF_TAG.get(element.tag, kind)
        level = int(element.tag[1]) if element.tag in _HEADINGS else level + (element.tag in ("ul", "ol"))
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
        if kind is BlockKind.PARAGRAPH and _is_typed_list(part):
            yield from draft_from_text("\n".join(map(str.strip, part.split("\n")))).blocks
            continue
        bullet = _TYPED_BULLET.match(part) if kind.is_prose else None
        is_listed = bullet or (kind.is_prose and LIST_NUMBER.match(part.lstrip()))
        if (part := part[bullet.end() :] if bullet else part).strip():
            yield DraftBlock(
                part if kind is BlockKind.CODE else part.strip(),
                BlockKind.LIST_ITEM if is_listed else kind,
                level,
            )


def _is_typed_list(text: str) -> bool:
    first, *others = text.strip().split("\n")
    return bool(others) and (
        denies(first.strip()) or sum(is_item(line.strip()) for line in [first, *others]) > 1
    )


def _is_bold_heading(element: HtmlElement, kind: BlockKind) -> bool:
    if element.tag != "p" or kind is not BlockKind.PARAGRAPH or len(element) != 1:
        return False
    text = element.text_content().strip()
    is_bold = element[0].tag in ("b", "strong") and element[0].text_content().strip() == text
    return is_bold and count_words(text) <= _MAX_BOLD_HEADING_WORDS and not is_finished(text.rstrip(":?"))
