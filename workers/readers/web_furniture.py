"""What on a web page is the site's and not the document's, and what is only folded away."""

import re
from functools import cache
from itertools import islice

from lxml.html import HtmlElement

from summaries.core.words import count_words
from workers.engine.text.clean import as_one_line
from workers.readers.html_inline import labels

_CONTROLS = "//nav | //button | //noscript | //iframe | //dialog | //video | //audio"
_FURNITURE = frozenset({
    "navigation", "banner", "contentinfo", "navbox", "mw-editsection", "headerlink", "hatnote", "sr-only",
    "visually-hidden", "screen-reader-text", "off-screen", "mw-cite-backlink",
    "dialog", "alertdialog", "search",
})  # fmt: skip
_BANNER = (
    "(//h1 | //h2)[a[@href='/' or @rel='home'] or ancestor::a[@href='/'] or ancestor::*[@role='banner']"
    " or contains(@class, 'site-title') or contains(@class, 'logo')"
    " or (ancestor::header[not(ancestor::article or ancestor::main)] and (//main | //article)//h1)]"
)
_BUTTONS = "//*[self::button or self::a or @type='button' or @type='submit' or @role='button']"
_CONSENT = re.compile(
    r"(?:\w+ ){0,3}(?:accept|agree|allow|reject|got it|ok|dismiss|understand|continue|close"
    r"|akzeptieren|zustimmen|accepter|aceptar)\b[\w !]{0,25}|.{0,4}(?:接受|同意).{0,8}",
    re.IGNORECASE,
)
_COOKIES = re.compile(r"cookie|\bour \d* ?partners\b", re.IGNORECASE)
_NOTICE_NAME = re.compile(
    r"(?:cookie|consent|gdpr)\w{0,3}[-_]?(?:banner|bar|notice|law|popup|msg|dialog)|onetrust", re.I
)
_ICONS = "//i[contains(@class, 'material-')] | //span[contains(@class, 'material-')]"
_REFERENCES = (
    "//@aria-controls | //@data-target | //@data-bs-target | //a[@data-toggle or @data-bs-toggle]/@href"
)
_TOGGLE = "descendant-or-self::*[@aria-expanded] | self::button | self::h2 | self::h3 | self::h4"
_IN_SITE_PART = "ancestor::*[self::nav or self::footer or self::aside or self::header]"
_LONGEST_NOTICE = 600  # words
_PARAGRAPH_WORDS = 24


class Furniture:
    def __init__(self) -> None:
        self.had_any = False
        self.banner: set[str] = set()  # headings that name the site
        self.collapsed: list[HtmlElement] = []  # panels that a click opens

    def drop(self, root: HtmlElement) -> None:
        self.banner = {as_one_line(one.text_content()) for one in root.xpath(_BANNER)}
        furniture = _cookie_notices(root)
        for icon in root.xpath(_ICONS):  # their font turns a word into a picture
            icon.clear(keep_tail=True)
        self._unfold(root)
        furniture += root.xpath(_CONTROLS)
        furniture += [link for link in root.iter("a") if link.text_content().strip().lower() == "[edit]"]
        marked = root.xpath("//body//*[@class or @role]")
        furniture += [one for one in marked if labels(one) & _FURNITURE and not _holds_prose(one)]
        for element in furniture:
            element.clear(keep_tail=True)
        self.had_any = bool(furniture)

    def _unfold(self, root: HtmlElement) -> None:
        opened = {name.lstrip("#") for names in root.xpath(_REFERENCES) for name in names.split()}
        toggles = root.xpath("//summary | //*[self::h2 or self::h3 or self::h4 or self::dt]/button")
        for panel in root.xpath("//body//*[@hidden] | //details"):
            before = panel.getprevious()
            is_answer = before is not None and bool(_asks(before) or before.xpath(_TOGGLE))
            is_named = panel.get("id") in opened or panel.tag == "details" or "tabpanel" in labels(panel)
            can_open = (is_answer or is_named) and not _is_menu(panel)
            if can_open or _holds_prose(panel):  # some sites hide the article itself until a script has run
                panel.attrib.pop("hidden", None)
            if can_open and not panel.xpath(_IN_SITE_PART):
                self.collapsed += [before, panel] if is_answer else [panel]
                toggles += before.xpath("descendant-or-self::button") if is_answer else []
        for toggle in toggles:
            toggle.tag = "span" if re.fullmatch(r"h\d", toggle.getparent().tag) else "h4"


def _asks(element: HtmlElement) -> bool:
    return len(text := element.text_content()) < 300 and bool(re.search(r"[?？]\W*$", text))


def _is_menu(panel: HtmlElement) -> bool:
    linked = sum(len(link.text_content()) for link in panel.iter("a", "button", "label"))
    return 2 * linked >= len(panel.text_content().strip())


def _holds_prose(element: HtmlElement) -> bool:
    return sum(count_words(one.text_content()) > _PARAGRAPH_WORDS for one in element.iter("p")) > 2


def _cookie_notices(root: HtmlElement) -> list[HtmlElement]:
    """The smallest box that speaks of cookies around a button that accepts them, and boxes named as such."""

    @cache
    def is_notice(box: HtmlElement) -> bool:
        text = " ".join(box.xpath(".//text()[not(ancestor::button or ancestor::a)]"))
        is_content = box.xpath("descendant-or-self::*[self::body or self::main or self::article or self::h1]")
        return bool(_COOKIES.search(text)) and not is_content and count_words(text) <= _LONGEST_NOTICE

    named = root.xpath("//body//*[@id or @class]")
    boxes = [
        one for one in named if _NOTICE_NAME.search(f"{one.get('id')} {one.get('class')}") and is_notice(one)
    ]
    for button in root.xpath(_BUTTONS):
        if _CONSENT.fullmatch(as_one_line(button.text_content() or button.get("value", ""))[:80]):
            boxes += islice(filter(is_notice, islice(button.iterancestors(), 4)), 1)
    return boxes
