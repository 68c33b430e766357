"""What CSS does to the meaning of text: it can hide it, strike it out, raise it or make it symbols."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import cssselect2
import tinycss2
from lxml.html import HtmlElement

from workers.engine.readers.characters import in_font, symbol_table

Style = dict[str, str]

_RELEVANT = re.compile(
    r"display|visibility|opacity|(?:max-)?height|overflow|font-size|font-family|text-decoration(?:-line)?"
    r"|vertical-align|position|top|left|text-indent|color|background(?:-color)?|list-style(?:-type)?"
)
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
_WHITE = re.compile(r"white|#fff(?:fff)?|rgb\(255, ?255, ?255\)")


def apply_styles(root: HtmlElement, stylesheet: str = "") -> None:
    """Turns styles into plain markup, such as `hidden` and `sup`."""
    styles = dict(_styles(root, stylesheet + "".join(root.xpath("//style/text()"))))
    for element, style in styles.items():
        if element.tag in ("html", "body"):  # hidden only until a script has run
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
        if symbol_table(font := style.get("font-family", "").partition(",")[0]):
            element.text = in_font(element.text or "", font)
            for inner in element.iterdescendants():
                inner.tail = in_font(inner.tail or "", font)
                if "font-family" not in styles.get(inner, {}):
                    inner.text = in_font(inner.text or "", font)


def _styles(root: HtmlElement, stylesheet: str) -> Iterator[tuple[HtmlElement, Style]]:
    matcher, has_rules = cssselect2.Matcher(), False
    for prelude, declarations in _rules(tinycss2.parse_stylesheet(stylesheet, True, True)):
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
        or is_nothing("opacity")
        or (is_nothing("height", "max-height") and style.get("overflow") == "hidden")
        or bool(_FAR_AWAY.match(style.get("text-indent", "")))
        or (
            is_placed
            and bool(_FAR_AWAY.match(style.get("left", "")) or _FAR_AWAY.match(style.get("top", "")))
        )
        or (is_nothing("font-size") and reaches_all_its_text("font-size"))
        or (_is_colourless(element, styles) and reaches_all_its_text("color"))
    )


def _is_colourless(element: HtmlElement, styles: dict[HtmlElement, Style]) -> bool:
    """Transparent, or white on a background that is stated to be white."""
    colour = styles[element].get("color", "")
    if not _WHITE.fullmatch(colour):
        return colour == "transparent" and "background" not in styles[element]
    for box in (element, *element.iterancestors()):
        style = styles.get(box, {})
        if background := style.get("background-color") or style.get("background") or box.get("bgcolor"):
            return bool(_WHITE.fullmatch(background.lower())) and "style" in element.attrib
    return False


def _shift(style: Style) -> str:
    align, top = (
        style.get("vertical-align", ""),
        style.get("top", "") if style.get("position") == "relative" else "",
    )
    if re.match(r"super|text-top|top|[\d.]*[1-9]", align) or top.startswith("-"):
        return "sup"
    return "sub" if re.match(r"sub|-", align) else ""
