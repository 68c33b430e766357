"""Word documents, with tracked changes as if accepted."""

from pathlib import Path

import mammoth

from workers.engine.readers.containers import guarded
from workers.engine.readers.html_blocks import draft_from_html, mark_unstyled_headings
from workers.engine.text.draft import Draft

_STYLE_MAP = "\n".join(
    [
        "p[style-name='Title'] => h1:fresh",
        "p[style-name='Subtitle'] => h2:fresh",
        "p[style-name='TOC Heading'] => h1:fresh",
        "p[style-name^='toc '] => nav:fresh",
        "p[style-name^='Contents '] => nav:fresh",
        "p[style-name='table of figures'] => nav:fresh",
        "p[style-name='Bibliography'] => p.reference:fresh",
        "p[style-name='Caption'] => figcaption:fresh",
        "p[style-name='Image Caption'] => figcaption:fresh",
        "p[style-name='Table Caption'] => figcaption:fresh",
        "p[style-name='Source Code'] => pre:separator('\\n')",
        "p[style-name='HTML Preformatted'] => pre:separator('\\n')",
        "p[style-name^='List Bullet'] => ul > li:fresh",
        "p[style-name^='List Number'] => ol > li:fresh",
        *(f"p[style-name='Heading {level}'] => h6:fresh" for level in (7, 8, 9)),
    ]
)


def read(path: Path) -> Draft:
    with guarded(path, ".docx", "a Word document"), path.open("rb") as file:
        converted = mammoth.convert_to_html(
            file, style_map=_STYLE_MAP, include_embedded_style_map=False, convert_image=lambda image: []
        )
    draft = draft_from_html(converted.value)
    mark_unstyled_headings(draft)
    if any("oMath" in message.message for message in converted.messages):
        draft.notes.append("Equations were not read.")
    if any("altChunk" in message.message for message in converted.messages):
        draft.notes.append(
            "An embedded document was not read. Saving the file again in Word makes it readable."
        )
    return draft
