"""OpenDocument text, with tracked changes as if accepted. Its XML is relabelled as HTML."""

import zipfile
from collections.abc import Iterator
from html import escape
from pathlib import Path

from lxml import etree

from summaries.core.errors import InputError
from workers.engine.readers.containers import PASSWORD_PROTECTED, guarded, xml_member
from workers.engine.readers.html_blocks import draft_from_html, mark_unstyled_headings
from workers.engine.text.draft import Draft

_UNREAD = frozenset({
    "tracked-changes", "annotation", "note-citation", "note-ref", "title", "desc", "binary-data", "forms",
    "ruby-text", "number", "script", "object", "index-title-template",
})  # fmt: skip
_TAGS = {
    "list": "ul",
    "list-item": "li",
    "numbered-paragraph": "li",
    "table": "table",
    "table-row": "tr",
    "table-cell": "td",
    "bibliography": 'div class="references"',
    **dict.fromkeys(("table-of-content", "illustration-index", "table-index", "alphabetical-index"), "nav"),
}
_TAG_OF_STYLE = {"Title": "h1", "Subtitle": "h2", "Caption": "figcaption", "Preformatted_20_Text": "pre"}
_SPACES = {"s": " ", "tab": " ", "line-break": "<br>"}


def read(path: Path) -> Draft:
    with guarded(path, ".odt", "an OpenDocument text"), zipfile.ZipFile(path) as archive:
        names = archive.namelist()
        manifest = archive.read("META-INF/manifest.xml") if "META-INF/manifest.xml" in names else b""
        if b"encryption-data" in manifest:
            raise InputError(PASSWORD_PROTECTED)
        content = xml_member(archive, "content.xml")
        converter = _Converter([xml_member(archive, "styles.xml")] if "styles.xml" in names else [], content)
        body = converter.convert(content.find("{*}body/{*}text"))
    draft = draft_from_html(body + "".join(converter.footnotes))
    mark_unstyled_headings(draft)
    if content.find(".//{*}object") is not None:
        draft.notes.append("Equations and embedded objects were not read.")
    return draft


class _Converter:
    def __init__(self, shared: list[etree._Element], content: etree._Element) -> None:
        self._styles = {
            _attributes(style).get("name"): style
            for root in [*shared, content]
            for style in root.iter("{*}style")
        }
        self.footnotes: list[str] = []
        self._boxes: list[str] = []

    def convert(self, element: etree._Element) -> str:
        name = str(element.tag).rpartition("}")[2]
        if name in _SPACES:
            return _SPACES[name]
        attributes = _attributes(element)
        look = self._look(attributes.get("style-name", ""))
        if name in _UNREAD or "none" in (attributes.get("display"), look.get("display")):
            return ""
        first_box = len(self._boxes)
        inner = escape(element.text or "") + "".join(
            self.convert(child) + escape(child.tail or "") for child in element
        )
        if name == "note":
            self.footnotes.append(f'<div class="footnote">{inner}</div>')
            return ""
        if (
            name in ("frame", "custom-shape")
            and next(element.iterancestors("{*}p", "{*}h"), None) is not None
        ):
            self._boxes.append(inner)  # a box is anchored in mid-sentence, and is read after the paragraph
            return ""
        if name == "span":
            position = look.get("text-position", "0")
            if not position.startswith("0"):
                return _wrap("sub" if position.startswith(("sub", "-")) else "sup", inner)
            return _wrap("b", inner) if look.get("font-weight") == "bold" else inner
        if name not in ("p", "h"):
            return _wrap(_TAGS[name], inner) if name in _TAGS else inner
        tag = f"h{min(max(int(attributes.get('outline-level', 1)), 1), 6)}" if name == "h" else look["tag"]
        boxes, self._boxes[first_box:] = self._boxes[first_box:], []
        return _wrap(tag, _wrap("b", inner) if look.get("font-weight") == "bold" else inner) + "".join(boxes)

    def _look(self, style_name: str) -> dict[str, str]:
        look = {"tag": "p"}
        for name in reversed(list(self._lineage(style_name))):
            look["tag"] = _TAG_OF_STYLE.get(name, look["tag"])
            if name in self._styles:
                for properties in self._styles[name].iterfind("{*}text-properties"):
                    look |= _attributes(properties)
        return look

    def _lineage(self, name: str) -> Iterator[str]:
        seen = {""}
        while name not in seen:
            seen.add(name)
            yield name
            name = (
                _attributes(self._styles[name]).get("parent-style-name", "") if name in self._styles else ""
            )


def _attributes(element: etree._Element) -> dict[str, str]:
    return {key.rpartition("}")[2]: value for key, value in element.items()}


def _wrap(tag: str, inner: str) -> str:
    return f"<{tag}>{inner}</{tag.split()[0]}>"
