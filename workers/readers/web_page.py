"""Saved web pages. Nothing is fetched.

trafilatura only says which blocks are the main text. Their words and kinds come from the page itself.
"""

import re
import warnings
from copy import deepcopy
from pathlib import Path

from lxml.html import HtmlElement

from summaries.core.document import BlockKind
from summaries.core.words import WORD, count_words, is_finished
from workers.engine.text.build import check_length
from workers.engine.text.clean import as_one_line
from workers.engine.text.draft import Draft, DraftBlock
from workers.readers.containers import guarded
from workers.readers.decoding import decode_file
from workers.readers.html_blocks import draft_from_tree, mark_unstyled_headings, parse_html
from workers.readers.web_furniture import Furniture

_SITE_PART = re.compile(r"(?:^|[\s_-])(?:nav|navbar|menu|sidebar|footer|cookies?|comments)(?:$|[\s_-])")
_TITLE_PARTS = re.compile(r" [|·•–—»-] ")
_LINKS_IN_MENU = 4
_OF_A_TABLE = (BlockKind.HEADER, BlockKind.ROW)
_PHRASE_WORDS = 4
_ANCHOR_WORDS = 12


def read(path: Path) -> Draft:
    with guarded(path, ".html", "a web page"):
        return draft_from_page(decode_file(path))


def draft_from_page(markup: str) -> Draft:
    root = parse_html(markup)
    titles = root.xpath("//meta[@property='og:title']/@content") or root.xpath("//title/text()")
    title = as_one_line(titles[0]) if titles else ""
    page = Furniture()
    draft = draft_from_tree(root, prepare=page.drop)
    check_length(" ".join(block.text for block in draft.blocks))
    draft.title = _own_title(root, title, page.banner)
    left_out = 0
    if _is_part_of_site(root) and (main := _main_blocks(root, draft.blocks, page.collapsed)):
        left_out = _words(draft.blocks) - _words(main)
        draft.blocks = main
    if left_out:
        draft.notes.append(f"Navigation and {left_out:,} words outside the page's main text were left out.")
    elif page.had_any:
        draft.notes.append("The page's navigation and controls were left out.")
    mark_unstyled_headings(draft)
    return draft


def _own_title(root: HtmlElement, title: str, banner: set[str]) -> str:
    """A page's title is often its headline with the site's name added, or only the site's name."""
    banner = banner | set(root.xpath("//meta[@property='og:site_name']/@content"))
    headings = [
        text
        for heading in root.xpath("//h1 | //h2")
        if (text := as_one_line(heading.text_content())) not in banner
    ]
    if named := [one for one in headings if one in title and len(one) > len(title) / 4]:
        return max(named, key=len)
    own = [part for part in _TITLE_PARTS.split(title) if part not in banner]
    return next(filter(None, headings), title) if not any(own) else title if len(own) > 1 else own[0]


def _is_part_of_site(root: HtmlElement) -> bool:
    """Whether the page has site navigation. If not, it is read whole: trafilatura drops short blocks."""
    links = root.xpath("//a[@href and not(starts-with(@href, '#'))]")
    outside_sentences = sum(
        not any(map(str.isalpha, (link.getparent().text or "") + (link.tail or ""))) for link in links
    )
    names = " ".join(root.xpath("//body//@class | //body//@id")).lower()
    has_site_parts = bool(root.xpath("//nav | //footer | //aside") or _SITE_PART.search(names))
    return has_site_parts or outside_sentences >= _LINKS_IN_MENU


def _main_blocks(
    root: HtmlElement, blocks: list[DraftBlock], collapsed: list[HtmlElement]
) -> list[DraftBlock]:
    answers = (" ".join(one.itertext()) for one in collapsed)
    extracted = "\n".join([_main_text(root), *answers])
    phrases = set(_phrases(WORD.findall(extracted)))
    lines = {tuple(WORD.findall(line.removeprefix("- "))) for line in extracted.splitlines()}
    links = {as_one_line(link.text_content()) for link in root.xpath("//a[@href]")}
    linked_items = {as_one_line(item.text_content()) for item in root.iter("li") if _is_mostly_link(item)}
    kept, anchors, unseen, unseen_lines = [], [], phrases.copy(), lines.copy()
    for index, block in enumerate(blocks):
        words = WORD.findall(block.text)
        own = _phrases(words)
        kept.append(tuple(words) in lines or _mostly_in(own, phrases))
        # Menus and teasers repeat the article's words, so only long, new passages mark its extent.
        if len(words) >= _ANCHOR_WORDS and (tuple(words) in unseen_lines or _mostly_in(own, unseen)):
            anchors.append(index)
            unseen.difference_update(own)
            unseen_lines.discard(tuple(words))
    if not anchors:
        return []
    first, last = anchors[0], anchors[-1]
    while last + 1 < len(blocks) and (kept[last + 1] or blocks[last + 1].kind in _OF_A_TABLE):
        last += 1
    while first and (kept[first - 1] or _is_headline(blocks[first - 1])):
        first -= 1
    kept.append(False)
    for index in reversed(range(first, last + 1)):
        block = blocks[index]
        if block.kind is BlockKind.ROW:
            kept[index] = True  # with its headers, a row is not as trafilatura writes it
        elif not block.kind.is_prose:
            kept[index] |= kept[index + 1]
        elif as_one_line(block.text) in links:
            kept[index] &= block.kind is BlockKind.LIST_ITEM
        elif block.kind is BlockKind.LIST_ITEM and as_one_line(block.text) not in linked_items:
            kept[index] = True  # trafilatura can miss whole lists, whose items seldom have stops
        else:
            kept[index] |= is_finished(block.text) and kept[index + 1]
    return [blocks[index] for index in range(first, last + 1) if kept[index]]


def _is_headline(block: DraftBlock) -> bool:
    return block.kind is BlockKind.HEADING and block.level == 1


def _is_mostly_link(item: HtmlElement) -> bool:
    return 2 * sum(len(link.text_content()) for link in item.iter("a")) > len(item.text_content().strip())


def _main_text(root: HtmlElement) -> str:
    with warnings.catch_warnings():
        # Its import probes for a proxy library, and the warning would reach the user's terminal.
        warnings.filterwarnings("ignore", "SOCKS support")
        import trafilatura
    return trafilatura.extract(deepcopy(root), include_comments=False) or ""


def _mostly_in(own: list[int], phrases: set[int]) -> bool:
    return sum(phrase in phrases for phrase in own) > len(own) / 2


def _phrases(words: list[str]) -> list[int]:
    return [hash(tuple(words[at : at + _PHRASE_WORDS])) for at in range(len(words) - _PHRASE_WORDS + 1)]


def _words(blocks: list[DraftBlock]) -> int:
    return sum(count_words(block.text) for block in blocks)
