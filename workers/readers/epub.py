"""EPUB books, in the order of their spine."""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote

from lxml import etree

from summaries.core.document import BlockKind
from summaries.core.errors import InputError
from summaries.core.words import is_finished
from workers.engine.text.draft import Draft, DraftBlock
from workers.readers.containers import guarded, xml_member
from workers.readers.decoding import decode_bytes
from workers.readers.html_blocks import draft_from_tree, parse_html

_GUTENBERG_MARK = re.compile(r"\*\*\* ?(START|END) OF TH(?:E|IS) PROJECT GUTENBERG", re.IGNORECASE)
_DECLARED_ENCODING = re.compile(rb"<\?xml[^>]{0,40}encoding=[\"']([\w-]+)")


def read(path: Path) -> Draft:
    with guarded(path, ".epub", "an EPUB book"), zipfile.ZipFile(path) as archive:
        container = xml_member(archive, "META-INF/container.xml")
        package_name = container.find(".//{*}rootfile").get("full-path")
        package = xml_member(archive, package_name)
        items = {item.get("id"): item for item in package.iterfind("{*}manifest/{*}item")}
        spine = dict.fromkeys(items[entry.get("idref")] for entry in package.iterfind("{*}spine/{*}itemref"))
        names, locked = set(archive.namelist()), _encrypted_members(archive)
        stylesheet = "".join(archive.read(name).decode("latin-1") for name in names if name.endswith(".css"))
        draft = Draft([], package.findtext("{*}metadata//{*}title", ""))
        for item in spine:
            name = posixpath.normpath(posixpath.join(package_name, "..", unquote(item.get("href"))))
            if name in locked:
                raise InputError("The book is locked with DRM (copy protection), so its text cannot be read.")
            if "nav" in item.get("properties", "").split():
                draft.notes.append("The book's navigation page was left out.")
            elif name not in names or "html" not in item.get("media-type", "html"):
                draft.notes.append(f"The part {name!r} is missing or is not text, and was not read.")
            else:
                chapter = _chapter(archive.read(name), stylesheet)
                draft.blocks += chapter.blocks
                draft.notes += chapter.notes
    if len(book := _without_gutenberg_text(draft.blocks)) < len(draft.blocks):
        draft.blocks = book
        draft.notes.append("Project Gutenberg's header and licence were left out.")
    draft.blocks = list(_rejoined(draft.blocks))
    draft.notes = list(dict.fromkeys(draft.notes))
    return draft


def _encrypted_members(archive: zipfile.ZipFile) -> set[str]:
    """The names of the encrypted files. A book without DRM may still list its fonts here."""
    if "META-INF/encryption.xml" not in archive.namelist():
        return set()
    references = xml_member(archive, "META-INF/encryption.xml").iter("{*}CipherReference")
    return {unquote(reference.get("URI", "")).lstrip("/") for reference in references}


def _chapter(content: bytes, stylesheet: str) -> Draft:
    declared = _DECLARED_ENCODING.match(content)
    root = parse_html(decode_bytes(content, declared[1].decode() if declared else None))
    for element in root.xpath("//p | //li | //table"):
        if _is_only_links_into_book(element):
            element.set("class", "toc")
    return draft_from_tree(root, stylesheet)


def _rejoined(blocks: list[DraftBlock]) -> Iterator[DraftBlock]:
    """Rejoin a paragraph that a picture's caption splits, as happens in books converted from print."""
    unfinished = None
    for previous, block in pairwise([DraftBlock(""), *blocks]):
        is_paragraph = block.kind is BlockKind.PARAGRAPH
        if unfinished and is_paragraph and previous.kind is BlockKind.CAPTION and block.text[0].islower():
            unfinished.text += f" {block.text}"
            continue
        if block.kind is not BlockKind.CAPTION:
            unfinished = block if is_paragraph and not is_finished(block.text) else None
        yield block


def _is_only_links_into_book(element: etree._Element) -> bool:
    link = "a[@href and not(contains(@href, ':'))]"
    outside = "".join(element.xpath(f".//text()[not(ancestor::{link})]"))
    return bool(element.xpath(f".//{link}")) and not any(map(str.isalpha, outside))


def _without_gutenberg_text(blocks: list[DraftBlock]) -> list[DraftBlock]:
    marks = {
        mark[1].upper(): index
        for index, block in enumerate(blocks)
        if (mark := _GUTENBERG_MARK.search(block.text))
    }
    return blocks[marks.get("START", -1) + 1 : marks.get("END")]
