"""Inline markup into the text that it shows. As plain digits, a note mark would merge with a number."""

import re

from lxml import etree
from lxml.html import HtmlElement

from workers.engine.text.boxes import TICKED, UNTICKED
from workers.engine.text.draft import UNREAD
from workers.readers.characters import lowered, raised
from workers.readers.formulas import formula_text
from workers.readers.numbering import numeral

NOTE_ID = re.compile(r"(?:footnote-|endnote-|fn:?)\d")

_NOTE_BACKLINK = re.compile(r"#(?:footnote-ref|endnote-ref|fnref)")
_BRACKETED_MARK = re.compile(r"\[(?:(?:note |nb )?\d{1,4}|[a-zA-Z*]|citation needed)\]")
_BARE_MARK = re.compile(r"\d{1,4}|[*†‡]{1,3}")
_NOT_READ = frozenset({"noteref", "backlink", "pagebreak", "pagenum", "pageno", "x-ebookmaker-pageno"})
_RAISING = frozenset({"sup", "super", "superscript"})
_TEXT_FIELDS = ("text", "email", "tel", "url", "number", "date", "time")
_INLINE = ("span", "a", "b", "strong", "i", "em", "u", "font", "small")
_LOOK_BACK = 6  # elements
_MATH = "//*[name()='math' or contains(name(), ':math')][not(ancestor::math)]"


def labels(element: HtmlElement) -> set[str]:
    """The element's class, epub:type and role names."""
    names = " ".join(element.get(attribute, "") for attribute in ("class", "epub:type", "role"))
    return {name.removeprefix("doc-") for name in names.lower().split()}


def replace_with(element: HtmlElement, text: str) -> None:
    element.clear(keep_tail=True)
    element.tag, element.text = "span", text


def write_formulas(root: HtmlElement) -> None:
    """Before hidden text goes: pages often hide their MathML beside a drawing of it."""
    for math in root.xpath(_MATH):
        wrappers = math.xpath(
            "ancestor::*[@class='katex' or contains(@class, 'mwe-math-element')] | ancestor::mjx-container"
        )
        replace_with(wrappers[0] if wrappers else math, " ".join(formula_text(math).split(" ")))
    for script in root.xpath("//script[starts-with(@type, 'math/')]"):
        replace_with(script, UNREAD)


def simplify_inline(root: HtmlElement) -> None:
    _write_answers(root)
    for element in list(root.iter("a", "span")):
        names, text = labels(element), element.text_content().strip()
        target = element.get("href", "")
        is_mark = (names & _NOT_READ and len(text) < 20) or ("#" in target and _is_note_link(element, text))
        if is_mark or _NOTE_BACKLINK.match(target):
            element.clear(keep_tail=True)
        elif names & _RAISING and _BARE_MARK.match(text) and len(text) < 12:
            element.tag = "sup"
    for above in root.xpath("//sup[following-sibling::*[1][self::sub]]"):
        if above.tail in ("/", "⁄"):  # a fraction
            replace_with(above.getnext(), above.getnext().text_content())
            replace_with(above, f" {above.text_content()}")
    for element in list(root.iter("sup", "sub")):
        text = element.text_content()
        is_link = element.xpath("descendant-or-self::*[contains(@href, '#')]")
        is_note_mark = is_link or _BRACKETED_MARK.fullmatch(text.strip())
        replace_with(
            element,
            lowered(text)
            if element.tag == "sub"
            else ""
            if is_note_mark
            else raised(text, _text_before(element)[-40:]),
        )
    for picture in root.xpath("//img"):
        if _is_in_mid_sentence(picture):
            replace_with(
                picture, alt if 0 < len(alt := picture.get("alt", "")) < 30 and "\\" not in alt else UNREAD
            )
    for line_break in root.iter("br"):
        line_break.text = "\n"
    for ordered in root.iter("ol"):
        _write_numbers(ordered)


def _write_answers(root: HtmlElement) -> None:
    for field in root.xpath("//input | //select | //*[@role='checkbox' or @role='radio']"):
        kind = field.get("role") or field.get("type", "text").lower()
        if kind in ("checkbox", "radio"):
            is_ticked = field.get("checked") is not None or field.get("aria-checked") == "true"
            replace_with(field, f" {TICKED if is_ticked else UNTICKED} {field.text_content()}")
        elif field.tag == "select":
            chosen = field.xpath(".//option[@selected]/text()") or field.xpath(".//option/text()")[:1]
            replace_with(field, f" {', '.join(chosen)} ")
        elif kind in _TEXT_FIELDS:
            replace_with(field, f" {field.get('value', '')} ")


def _write_numbers(ordered: HtmlElement) -> None:
    """Other clauses refer to an item by its number."""
    step = -1 if ordered.get("reversed") is not None else 1
    items = ordered.findall("li")
    number = _whole(ordered.get("start"), 1 if step > 0 else len(items))
    for item in items:
        number = _whole(item.get("value"), number)
        first = next((text for text in item.xpath(".//text()") if text.strip()), None)
        if (
            first is not None
            and not NOTE_ID.match(item.get("id", ""))
            and "data-unnumbered" not in ordered.attrib
        ):
            place = "tail" if first.is_tail else "text"
            setattr(
                first.getparent(), place, f"{numeral(number, ordered.get('type', '1'))}. {first.lstrip()}"
            )
        number += step


def _whole(stated: str | None, default: int) -> int:
    return int(stated) if stated and stated.isdecimal() and len(stated) < 7 else default


def _is_in_mid_sentence(picture: HtmlElement) -> bool:
    """Then it is a formula or a symbol, and the sentence is not whole without it."""
    return bool(
        re.search(r"[\w,(]\s*$", _text_before(picture)[-9:]) and re.match(r"\s*[a-z.,)]", picture.tail or "")
    )


def _text_before(element: etree._Element) -> str:
    """The end of what stands before it in its line."""
    text = ""
    for _ in range(_LOOK_BACK):
        if (previous := element.getprevious()) is not None:
            element, text = previous, previous.text_content() + (previous.tail or "") + text
        elif (parent := element.getparent()) is not None:
            element, text = parent, (parent.text or "") + text
        if len(text) > 40 or element.tag not in _INLINE:
            break
    return text


def _is_note_link(link: HtmlElement, text: str) -> bool:
    """Whether a link is a footnote mark. A number after a space is not, as in "see section 3"."""
    if not _BARE_MARK.fullmatch(text):
        return bool(_BRACKETED_MARK.fullmatch(text))
    return bool(link.xpath(".//sup | parent::sup") or re.match(r"[\w.,;%”’\")。，]", _text_before(link)[-1:]))
