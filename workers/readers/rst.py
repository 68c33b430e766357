"""reStructuredText, as docutils shows it."""

import io
import re
from pathlib import Path

from docutils.core import publish_parts
from docutils.nodes import literal
from docutils.parsers.rst import roles

from workers.engine.text.build import check_length
from workers.engine.text.clean import normalise
from workers.engine.text.draft import Draft
from workers.readers.decoding import decode_file
from workers.readers.html_blocks import draft_from_html

_ROLE = re.compile(r":([\w:.-]{1,40}):`")
_SKIPPED = re.compile(
    r'Unknown directive type "([^"]+)"|"([^"]+)" directive disabled|Error in "([^"]+)" directive'
)
# Sphinx's directives for prose, as the nearest that docutils has.
_SPHINX = re.compile(r"^( *)\.\. (seealso|deprecated|versionadded|versionchanged|todo)::", re.MULTILINE)


def read(path: Path) -> Draft:
    check_length(text := decode_file(path))
    for name in set(_ROLE.findall(text)) - {
        "math",
        "sup",
        "sub",
        "superscript",
        "subscript",
        "emphasis",
        "strong",
    }:
        roles.register_generic_role(name, literal)
    settings = {
        "_disable_config": True,
        "file_insertion_enabled": False,  # `include` would read this machine's files
        "raw_enabled": False,
        "halt_level": 5,
        "warning_stream": (warnings := io.StringIO()),
        "math_output": "MathML",
        "syntax_highlight": "none",
        "line_length_limit": len(text) + 1,
    }
    source = _SPHINX.sub(r"\1.. note:: \2:", normalise(text))
    page = publish_parts(source, writer="html5", settings_overrides=settings)["html_body"]
    draft = draft_from_html(re.sub(r'(?s)<aside class="system-message".*?</aside>', "", page))
    if skipped := sorted({"".join(names) for names in _SKIPPED.findall(warnings.getvalue())}):
        draft.notes.append(f"These directives were not read: {', '.join(skipped)}.")
    elif "(ERROR/" in warnings.getvalue() or "(SEVERE/" in warnings.getvalue():
        draft.notes.append("The markup has errors, and the text at those places may be missing.")
    return draft
