"""What CSS does to the meaning of text: it can hide it, strike it out, raise it or make it symbols."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import cssselect2
import tinycss2
from lxml.html import HtmlElement
from tinycss2.color3 import parse_color

from workers.readers.characters import in_font, symbol_table

Style = dict[str, str]

_RELEVANT = re.compile(
    r"display|visibility|opacity|transition|animation|(?:max-)?height|overflow(?:-y)?"
    r"|font(?:-size|-family)?|text-decoration(?:-line)?|vertical-align|position|top|left|text-indent"
    r"|color|background(?:-color)?|list-style(?:-type)?"
)
_DECISIVE = ("display", "visibility", "text-decoration", "text-decoration-line", "vertical-align")
_MOST_RULES = 300  # past this, only the decisive ones are matched, since each may be tried on every element
_NAMES = re.compile(r"[.#]([\w-]+)")
_COUNTS_SIBLINGS = re.compile(r"~(?!=)|-of-type")  # matching these takes quadratic time
# Rules for a phone, for paper or for a dark theme are not the usual view.
_OTHER_VIEW = re.compile(r"max-(?:device-)?width|print|speech|prefers-|portrait")
_NOTHING = re.compile(r"(?:0+\.?0*|\.0+)(?:[a-z]+|%)?|1px")
_FAR_AWAY = re.compile(r"-\d{3,}")
_LIST_TYPES = {
    "lower-alpha": "a",
    "lower-latin": "a",
    "upper-alpha": "A",
    "lower-roman": "i",
    "upper-roman": "I",
}
_SHORT = 12  # characters, of what may be raised or lowered


def apply_styles(root: HtmlElement, stylesheet: str = "") -> None:
    """Turns styles into plain markup, such as `hidden` and `sup`."""
    styles = dict(_styles(root, stylesheet + "".join(root.xpath("//style/text()"))))
    for element, style in styles.items():
        if element.tag in ("html", "body", "input"):  # hidden until a script has run, or behind a drawn box
            continue
        if _is_hidden(element, styles):
            element.set("hidden", "")
        if "line-through" in style.get("text-decoration", "") + style.get("text-decoration-line", ""):
            element.set("data-struck", "")
        if element.tag == "ol" and "none" in style.get("list-style", "") + style.get("list-style-type", ""):
            element.set("data-unnumbered", "")
        elif element.tag == "ol" and (kind := _LIST_TYPES.get(style.get("list-style-type", ""))):
            element.set("type", kind)
        if element.tag in ("span", "a", "font", "small") and len(element.text_content().strip()) < _SHORT:
            element.tag = _shift(style) or element.tag
        if element.tag == "span" and style.get("display") == "block":
            element.tag = "div"
        if symbol_table(font := style.get("font-family", "").partition(",")[0]):
            element.text = in_font(element.text or "", font)
            for inner in element.iterdescendants():
                inner.tail = in_font(inner.tail or "", font)
                if not {"font", "font-family"} & styles.get(inner, {}).keys():
                    inner.text = in_font(inner.text or "", font)


def _styles(root: HtmlElement, stylesheet: str) -> Iterator[tuple[HtmlElement, Style]]:
    matcher, has_rules = cssselect2.Matcher(), False
    for prelude, declarations in _rules_in_use(root, stylesheet):
        with suppress(cssselect2.SelectorError):
            for selector in cssselect2.compile_selector_list(prelude):
                matcher.add_selector(selector, declarations)
                has_rules = True
    if has_rules:
        wrapped = cssselect2.ElementWrapper.from_html_root(root).iter_subtree()
        matches = ((one.etree_element, matcher.match(one)) for one in wrapped)
    else:
        matches = ((element, []) for element in root.xpath("//*[@style or @face or @color]"))
    for element, matched in matches:
        found = [one for *_, pseudo, declarations in matched if not pseudo for one in declarations]
        found += _declarations(element.get("style", ""))
        legacy = {"font-family": element.get("face"), "color": element.get("color")}
        style = {name: value.lower() for name, value in legacy.items() if value}
        style |= {name: value for _, name, value in sorted(found, key=lambda one: one[0])}
        if style:
            yield element, style


def _rules_in_use(root: HtmlElement, stylesheet: str) -> list[tuple[str, list[tuple[bool, str, str]]]]:
    names = set(" ".join(root.xpath("//@class | //@id")).split()) if stylesheet else set()
    used = []
    for prelude, declarations in _rules(tinycss2.parse_stylesheet(stylesheet, True, True)):
        selectors = tinycss2.serialize(prelude)
        is_absent = "(" not in selectors and not any(
            names.issuperset(_NAMES.findall(one)) for one in selectors.split(",")
        )
        if not (is_absent or _COUNTS_SIBLINGS.search(selectors)):
            used.append((selectors, declarations))
    if len(used) > _MOST_RULES:
        decisive = ((selectors, [one for one in found if one[1] in _DECISIVE]) for selectors, found in used)
        return [rule for rule in decisive if rule[1]][: _MOST_RULES * 3]
    return used


def _rules(rules: Iterable[Any]) -> Iterator[tuple[Any, list[tuple[bool, str, str]]]]:
    for rule in rules:
        if rule.type == "qualified-rule":
            if declarations := _declarations(rule.content):
                yield rule.prelude, declarations
        elif rule.type == "at-rule" and rule.lower_at_keyword in ("media", "layer") and rule.content:
            applies = not _OTHER_VIEW.search(tinycss2.serialize(rule.prelude).lower())
            yield from _rules(tinycss2.parse_rule_list(rule.content, True, True) if applies else ())


def _declarations(content: Any) -> list[tuple[bool, str, str]]:
    return [
        (one.important, one.lower_name, tinycss2.serialize(one.value).strip().lower())
        for one in (tinycss2.parse_blocks_contents(content, True, True) if content else ())
        if one.type == "declaration" and _RELEVANT.fullmatch(one.lower_name)
    ]


def _is_hidden(element: HtmlElement, styles: dict[HtmlElement, Style]) -> bool:
    style = styles[element]

    def is_nothing(*names: str) -> bool:
        return any(_NOTHING.fullmatch(style.get(name, "")) for name in names)

    def reaches_all_its_text(name: str) -> bool:
        """Layouts set a size of 0 or a colour on a box, and another on the text inside."""
        return not any(name in styles.get(inner, {}) for inner in element.iterdescendants())

    is_placed = style.get("position") in ("absolute", "fixed")
    return (
        style.get("display") == "none"
        or style.get("visibility") in ("hidden", "collapse")
        or (is_nothing("opacity") and not {"transition", "animation"} & style.keys())  # or it fades in
        or (
            is_nothing("height", "max-height")
            and "hidden" in (style.get("overflow"), style.get("overflow-y"))
        )
        or bool(_FAR_AWAY.match(style.get("text-indent", "")))
        or (
            is_placed
            and bool(_FAR_AWAY.match(style.get("left", "")) or _FAR_AWAY.match(style.get("top", "")))
        )
        or (is_nothing("font-size") and reaches_all_its_text("font-size"))
        or (_is_colourless(element, styles) and reaches_all_its_text("color"))
    )


def _is_colourless(element: HtmlElement, styles: dict[HtmlElement, Style]) -> bool:
    """Transparent, or of the colour of what is behind it."""
    if not (colour := styles[element].get("color", "")):
        return False
    if colour == "transparent":
        return "background" not in styles[element]
    if "color" not in element.get("style", ""):
        return False
    for box in (element, *element.iterancestors()):
        style = styles.get(box, {})
        behind = (
            style.get("background-color")
            or style.get("background")
            or box.get("bgcolor")
            or box.get("background")
        )
        if behind or style.get("position") == "absolute":
            return parse_color(behind or "none") == parse_color(colour) is not None
        if box.get("class") and box is not element:  # a style sheet that was not saved may colour it
            return False
    return parse_color(colour) == parse_color("white")


def _shift(style: Style) -> str:
    align, top = (
        style.get("vertical-align", ""),
        style.get("top", "") if style.get("position") == "relative" else "",
    )
    if re.match(r"super|text-top|top|[\d.]*[1-9]", align) or top.startswith("-"):
        return "sup"
    return "sub" if re.match(r"sub|-", align) else ""
