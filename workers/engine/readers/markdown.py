"""Markdown as GitHub shows it."""

import re
from pathlib import Path

from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin

from workers.engine.readers.decoding import decode_file
from workers.engine.readers.html_blocks import blocks_from_html
from workers.engine.text.build import check_length
from workers.engine.text.clean import normalise
from workers.engine.text.draft import Draft

# It must open with a key, or prose between two rules would be taken for it and lost.
_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+) *\n([\w-]+ ?[:=].*?)\n(?:\1|\.\.\.) *(?:\n|$)", re.DOTALL)
_TITLE = re.compile(r"^title ?[:=] *([^>|\s].*)", re.MULTILINE | re.IGNORECASE)
_TASK_BOX = re.compile(r"^\[[ xX]\] |^\[![A-Z]+\]\s")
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
    parser.enable(["table", "strikethrough"]).use(footnote_plugin)
    blocks = blocks_from_html(parser.render(text))
    for block in blocks:
        if block.kind.is_prose:
            block.text = _TASK_BOX.sub("", block.text)
    return Draft(blocks, title)
