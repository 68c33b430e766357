"""Handles note marks, superscripts and subscripts, which as plain digits would merge with a number."""

import re

from lxml.html import HtmlElement

_NOTE_BACKLINK = re.compile(r"#(?:footnote-ref|endnote-ref|fnref)")
_BRACKETED_MARK = re.compile(r"\[(?:(?:note |nb )?\d{1,4}|[a-zA-Z*]|citation needed)\]")
_BARE_MARK = re.compile(r"\d{1,4}|[*†‡]{1,3}")
_RAISING_STYLE = re.compile(r"vertical-align\s*:\s*(?:super|text-top|top|\.?\d)", re.IGNORECASE)
_NOT_READ = frozenset({"noteref", "backlink", "pagebreak", "pagenum", "pageno", "x-ebookmaker-pageno"})
_RAISED = str.maketrans("0123456789+-−()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾ⁿ")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def raised(text: str) -> str:
    return text if _is_word(text) else text.translate(_RAISED)


def lowered(text: str) -> str:
    return text if _is_word(text) else text.translate(_LOWERED)


def labels(element: HtmlElement) -> set[str]:
    """The element's class, epub:type and role names."""
    names = " ".join(element.get(attribute, "") for attribute in ("class", "epub:type", "role"))
    return {name.removeprefix("doc-") for name in names.lower().split()}


def simplify_inline(root: HtmlElement, stylesheet: str) -> None:
    raising = {"sup", "super", "superscript", *_raising_classes(stylesheet)}
    for element in root.xpath("//a | //span"):
        names, text = labels(element), element.text_content().strip()
        target = element.get("href", "")
        is_mark = (names & _NOT_READ and len(text) < 20) or ("#" in target and _is_note_link(element, text))
        is_raised = names & raising or _RAISING_STYLE.search(element.get("style", ""))
        if is_mark or _NOTE_BACKLINK.match(target):
            element.clear(keep_tail=True)
        elif is_raised and _BARE_MARK.match(text) and len(text) < 12:
            element.tag = "sup"
    for element in root.xpath("//sup | //sub"):
        text = element.text_content()
        is_note_mark = element.xpath(".//a[contains(@href, '#')]") or _BRACKETED_MARK.fullmatch(text.strip())
        element.clear(keep_tail=True)
        if element.tag == "sub":
            element.text = lowered(text)
        elif not is_note_mark:
            element.text = raised(text)
    for line_break in root.iter("br"):
        line_break.text = "\n"


def _is_word(text: str) -> bool:
    return bool(re.search(r"[^\W\d]{2}", text)) and not text[0].isdigit()


def _is_note_link(link: HtmlElement, text: str) -> bool:
    """Whether a link is a footnote mark. A number after a space is not, as in "see section 3"."""
    if not _BARE_MARK.fullmatch(text):
        return bool(_BRACKETED_MARK.fullmatch(text))
    previous = link.getprevious()
    before = link.getparent().text if previous is None else previous.tail or previous.text_content()
    return bool(link.xpath(".//sup | parent::sup") or re.match(r"[\w.,;%”’\")。，]", (before or " ")[-1]))


def _raising_classes(stylesheet: str) -> set[str]:
    rules = (rule.rpartition("{") for rule in stylesheet.split("}"))
    selectors = " ".join(selector for selector, _, body in rules if _RAISING_STYLE.search(body))
    return set(re.findall(r"\.([\w-]+)", selectors.lower()))
