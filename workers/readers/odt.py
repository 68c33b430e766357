"""OpenDocument text, with tracked changes as if accepted. Its XML is relabelled as HTML."""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from html import escape
from pathlib import Path

from lxml import etree

from summaries.core.errors import InputError
from workers.engine.text.boxes import TICKED, UNTICKED
from workers.engine.text.draft import UNREAD, Draft
from workers.readers.characters import in_font
from workers.readers.charts import table_html
from workers.readers.containers import PASSWORD_PROTECTED, attributes_of, guarded, name_of, xml_member
from workers.readers.formulas import formula_text
from workers.readers.html_blocks import draft_from_html, mark_unstyled_headings
from workers.readers.inner_pictures import Crop, InnerPictures
from workers.readers.odt_numbers import Numbers

_UNREAD = frozenset({
    "tracked-changes", "annotation", "note-citation", "note-ref", "title", "desc", "binary-data", "forms",
    "ruby-text", "number", "script", "index-title-template",
})  # fmt: skip
_TAGS = {
    "list": "ul",
    "list-item": "li",
    "numbered-paragraph": "li",
    "table": "table",
    "table-row": "tr",
    "table-header-rows": "thead",
    "bibliography": 'div class="references"',
    **dict.fromkeys(("table-of-content", "illustration-index", "table-index", "alphabetical-index"), "nav"),
}
_TAG_OF_STYLE = {"Title": "h1", "Subtitle": "h2", "Caption": "figcaption", "Preformatted_20_Text": "pre"}
_SPACES = {"s": " ", "tab": " ", "line-break": "<br>"}
_PER_INCH = {"in": 1, "cm": 2.54, "mm": 25.4, "pt": 72}
_LENGTH = re.compile(r"(-?\d{1,9}(?:\.\d+)?)(in|cm|mm|pt)")


def read(path: Path) -> Draft:
    with guarded(path, ".odt", "an OpenDocument text"), zipfile.ZipFile(path) as archive:
        converter = Converter(archive, pictures := InnerPictures(archive))
        body = converter.convert(converter.content.find("{*}body/{*}text"))
    draft = draft_from_html(body + "".join(converter.footnotes))
    pictures.restate(draft.notes)
    mark_unstyled_headings(draft)
    return draft


class Converter:
    def __init__(self, archive: zipfile.ZipFile, pictures: InnerPictures | None = None) -> None:
        self._pictures = pictures
        self._archive, self._names = archive, set(archive.namelist())
        if "META-INF/manifest.xml" in self._names and b"encryption-data" in archive.read(
            "META-INF/manifest.xml"
        ):
            raise InputError(PASSWORD_PROTECTED)
        self.content = xml_member(archive, "content.xml")
        roots = [*([xml_member(archive, "styles.xml")] if "styles.xml" in self._names else []), self.content]
        self._styles = {
            attributes_of(one).get("name"): one for root in roots for one in root.iter("{*}style")
        }
        self._controls = {
            attributes_of(one).get("id"): attributes_of(one) | {"kind": name_of(one)}
            for one in self.content.iterfind(".//{*}form/*")
        }
        faces = [attributes_of(one) for root in roots for one in root.iter("{*}font-face")]
        self._fonts = {face.get("name"): face.get("font-family", "") for face in faces}
        self._numbers = Numbers(roots)
        self.footnotes: list[str] = []
        self._boxes: list[str] = []

    def convert(self, element: etree._Element, font: str = "") -> str:
        name, attributes = name_of(element), attributes_of(element)
        if name in _SPACES:
            return _SPACES[name]
        if name in _UNREAD:
            return ""
        if (shown := self._shown_for(element, name, attributes)) is not None:
            return shown
        if name == "list" and name_of(element.getparent()) not in ("list-item", "list-header"):
            self._numbers.begin(element)
        look = self._look(attributes.get("style-name", ""))
        font = (
            self._fonts.get(look.get("font-name")) or look.get("font-name") or look.get("font-family", font)
        )
        number = escape(self._numbers.label(element)) if name in ("p", "h") else ""
        first_box = len(self._boxes)
        inner = escape(in_font(element.text or "", font)) + "".join(
            self.convert(child, font) + escape(in_font(child.tail or "", font)) for child in element
        )
        inner = number + inner if inner.strip() else inner
        if (
            "none" in (attributes.get("display"), look.get("display"))
            or attributes.get("is-hidden") == "true"
        ):
            inner += "".join(self._boxes[first_box:])
            del self._boxes[first_box:]
            return _wrap("div hidden" if name in ("p", "h", "section") else "span hidden", inner)
        if look.get("text-line-through-style", "none") != "none":
            inner = _wrap("s", inner)
        if name == "table-cell":
            spans = (attributes.get(f"number-{way}-spanned", "1") for way in ("columns", "rows"))
            return _wrap('td colspan="{}" rowspan="{}"'.format(*map(int, spans)), inner)
        if name == "note":
            self.footnotes.append(f'<div class="footnote">{inner}</div>')
            return ""
        if name in ("frame", "custom-shape"):
            return self._after_paragraph(element, inner)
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

    def _shown_for(self, element: etree._Element, name: str, attributes: dict[str, str]) -> str | None:
        """The HTML for a formula, a picture or a form's control."""
        if name == "frame" and (embedded := element.find("{*}object")) is not None:
            member = posixpath.normpath(f"{attributes_of(embedded).get('href', '')}/content.xml")
            root = (
                xml_member(self._archive, member) if member in self._names else next(iter(embedded), embedded)
            )
            if (table := root.find("{*}body/{*}chart/{*}chart/{*}table")) is not None:
                return self._after_paragraph(element, _chart(root, table))
            return escape(formula_text(root))
        if name == "frame" and element.find("{*}object-ole") is not None:
            return UNREAD
        if name == "frame" and element.find("{*}image") is not None:
            return "<img>" + self._after_paragraph(element, self._picture_text(element))
        if name == "control":
            control = self._controls.get(attributes.get("control"), {})
            if control.get("kind") not in ("checkbox", "radio"):
                return f" {escape(control.get('current-value', control.get('value', '')))} "
            is_ticked = control.get("current-state") == "checked" or control.get("current-selected") == "true"
            return f" {TICKED if is_ticked else UNTICKED} {escape(control.get('label', ''))} "
        if name == "fieldmark" and "CHECKBOX" in attributes.get("type", ""):
            settings = {one.get("name"): one.get("value") for one in map(attributes_of, element)}
            return f" {TICKED if settings.get('Checkbox_Checked') == 'true' else UNTICKED} "
        return None

    def _after_paragraph(self, element: etree._Element, markup: str) -> str:
        """A box may be anchored in mid-sentence, and is read after the paragraph."""
        if next(element.iterancestors("{*}p", "{*}h"), None) is None:
            return markup
        self._boxes.append(markup)
        return ""

    def _picture_text(self, frame: etree._Element) -> str:
        if not self._pictures:
            return ""
        # A drawing is followed by its copy in pixels.
        member = posixpath.normpath(attributes_of(frame.findall("{*}image")[-1]).get("href", ""))
        clip = _LENGTH.findall(self._look(attributes_of(frame).get("style-name", "")).get("clip", ""))
        top, right, bottom, left = (
            [float(size) / _PER_INCH[unit] for size, unit in clip] if len(clip) == 4 else [0] * 4
        )
        return self._pictures.html(member, Crop((left, top, right, bottom), in_inches=True))

    def _look(self, style_name: str) -> dict[str, str]:
        look = {"tag": "p"}
        for name in reversed(list(self._lineage(style_name))):
            look["tag"] = _TAG_OF_STYLE.get(name, look["tag"])
            if name in self._styles:
                for properties in self._styles[name].iterchildren(
                    "{*}text-properties", "{*}graphic-properties"
                ):
                    look |= attributes_of(properties)
        return look

    def _lineage(self, name: str) -> Iterator[str]:
        seen = {""}
        while name not in seen:
            seen.add(name)
            yield name
            name = (
                attributes_of(self._styles[name]).get("parent-style-name", "") if name in self._styles else ""
            )


def _chart(root: etree._Element, table: etree._Element) -> str:
    """A chart keeps a table of bare numbers, which would mislead where it shows percentages or dates."""
    labels = [attributes_of(one) for one in table.iterfind(".//{*}table-row/{*}table-cell[1]")]
    has_dates = root.find(".//{*}date-style") is not None and any("value" in one for one in labels)
    if has_dates or root.find(".//{*}percentage-style") is not None:
        return _wrap("p", UNREAD)
    title = ", ".join("".join(one.itertext()) for one in root.iterfind(".//{*}title/{*}p"))
    rows = [
        ["" if attributes_of(cell).get("value") == "NaN" else cell.findtext("{*}p", "") for cell in row]
        for row in table.iter("{*}table-row")
    ]
    return table_html(title, rows)


def _wrap(tag: str, inner: str) -> str:
    return f"<{tag}>{inner}</{tag.split()[0]}>"
