"""Markdown as GitHub shows it."""

import re
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.common.utils import escapeHtml
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from summaries.core.errors import InputError
from workers.engine.text.boxes import TICKED, UNTICKED
from workers.engine.text.build import check_length
from workers.engine.text.clean import normalise
from workers.engine.text.draft import Draft
from workers.readers.decoding import decode_file
from workers.readers.html_blocks import draft_from_html

# Front matter must open with a key, or prose between two horizontal rules would be dropped.
_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+) *\n([\w-]+ ?[:=].*?)\n(?:\1|\.\.\.) *(?:\n|$)", re.DOTALL)
_TITLE = re.compile(r"^title ?[:=] *([^>|\s].*)", re.MULTILINE | re.IGNORECASE)
_ALERT = re.compile(r"^\[![A-Z]+\]\s")
_TASK_BOXES = {"[ ] ": f"{UNTICKED} ", "[x] ": f"{TICKED} ", "[X] ": f"{TICKED} "}
_TAG = re.compile(r"<(/?)([a-zA-Z][\w-]*)")
_NEEDS_NO_END = frozenset({"br", "hr", "img", "wbr", "input", "source", "p", "li"})
_MAX_NESTING = 100  # the parser drops what lies deeper, and its default of 20 is ten levels of list


def read(path: Path) -> Draft:
    text = decode_file(path)
    check_length(text)
    text, title = normalise(text), ""
    if front_matter := _FRONT_MATTER.match(text):
        text = text[front_matter.end() :]
        if found := _TITLE.search(front_matter[2]):
            title = found[1].strip().strip("\"'")
    parser = MarkdownIt("commonmark", {"maxNesting": _MAX_NESTING})
    parser.enable(["table", "strikethrough"]).use(footnote_plugin, inline=False, move_to_end=False)
    parser.add_render_rule("footnote_reference_open", lambda *_: '<li id="fn1">')
    parser.add_render_rule("footnote_reference_close", lambda *_: "</li>")
    tokens = parser.parse(text)
    if any(token.level >= _MAX_NESTING - 1 for token in tokens):
        raise InputError("The document's lists or quotations are nested too deeply to read.")
    for token in tokens:
        _show_unclosed_tags(token.children or [])
    draft = draft_from_html(parser.renderer.render(tokens, parser.options, {}))
    draft.title = title
    for block in draft.blocks:
        if block.kind.is_prose:
            block.text = _ALERT.sub("", _TASK_BOXES.get(block.text[:4], block.text[:4]) + block.text[4:])
    return draft


def _show_unclosed_tags(line: list[Token]) -> None:
    """Escape unclosed tags, as in "set the <title>". As markup, one could hide the rest of the document."""
    tags = [(one, tag) for one in line if one.type == "html_inline" and (tag := _TAG.match(one.content))]
    closed = _NEEDS_NO_END | {tag[2].lower() for _, tag in tags if tag[1]}
    for token, tag in tags:
        if tag[2].lower() not in closed and "=" not in token.content:
            token.content = escapeHtml(token.content)
