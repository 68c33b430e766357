"""Rewrites the parts of Word's XML that mammoth would skip or misread into the plain runs that Word shows."""

from collections.abc import Iterator
from functools import cache

from lxml import etree

from workers.engine.text.draft import UNREAD
from workers.readers.characters import in_font, symbol_field
from workers.readers.containers import attributes_of, name_of
from workers.readers.formulas import formula_text

Settings = dict[str, etree._Element]

_SMALLEST_SHIFT = 3  # half-points. Less only aligns a symbol with its line
_LONGEST_MARK = 12
# All that mammoth reads in a run. It would skip anything else, and join the words on either side.
_KNOWN = frozenset({
    "rPr", "t", "tab", "br", "sym", "noBreakHyphen", "softHyphen", "fldChar", "instrText", "delText",
    "delInstrText", "drawing", "pict", "object", "AlternateContent", "lastRenderedPageBreak", "annotationRef",
    "footnoteReference", "endnoteReference", "commentReference", "footnoteRef", "endnoteRef", "separator",
    "continuationSeparator",
})  # fmt: skip


def value_of(element: etree._Element | None, attribute: str = "val") -> str:
    return "" if element is None else attributes_of(element).get(attribute, "")


def text_run(beside: etree._Element, text: str) -> etree._Element:
    run = etree.Element(_tag(beside, "r"))
    etree.SubElement(run, _tag(beside, "t")).text = text
    return run


class Styles:
    def __init__(self, root: etree._Element | None) -> None:
        self._by_id = {
            value_of(one, "styleId"): one for one in ([] if root is None else root.iter("{*}style"))
        }
        self.inherited = cache(self._inherited)

    def _inherited(self, style_id: str, part: str) -> Settings:
        found: Settings = {}
        for style in self._lineage(style_id):
            found = settings_of(style.find(part)) | found
        return found

    def _lineage(self, style_id: str) -> Iterator[etree._Element]:
        seen = set()
        while style_id in self._by_id and style_id not in seen:
            seen.add(style_id)
            yield self._by_id[style_id]
            style_id = value_of(self._by_id[style_id].find("{*}basedOn"))


def settings_of(properties: etree._Element | None) -> Settings:
    return {} if properties is None else {name_of(one): one for one in properties}


def is_on(settings: Settings, name: str) -> bool:
    return name in settings and value_of(settings[name]) not in ("0", "false", "off")


def simplify_runs(root: etree._Element, styles: Styles) -> bool:
    """Returns whether any text was hidden."""
    for math in root.xpath(
        "//*[local-name()='oMath' or local-name()='oMathPara'][not(parent::*[local-name()='oMathPara'])]"
    ):
        if (parent := math.getparent()) is not None:
            parent.replace(math, text_run(root, formula_text(math)))
    for ruby in list(root.iter("{*}ruby")):
        base = "".join(text.text or "" for text in ruby.iterfind("{*}rubyBase//{*}t"))
        ruby.getparent().replace(ruby, text_run(root, base)[0])
    for field in list(root.iter("{*}fldSimple", "{*}instrText")):
        if symbol := symbol_field(value_of(field, "instr") or field.text or ""):
            shown = text_run(root, symbol)
            field.getparent().replace(field, shown if name_of(field) == "fldSimple" else shown[0])
    etree.strip_tags(root, "{*}fldSimple", "{*}dir", "{*}bdo")
    for field in root.iter("{*}ffData"):
        entries = field.findall("{*}ddList/{*}listEntry")
        if (chosen := int(value_of(field.find("{*}ddList/{*}result")) or 0)) < len(entries):
            field.getparent().addnext(text_run(root, value_of(entries[chosen]))[0])
    for control in root.iterfind(".//{*}sdtPr/{*}showingPlcHdr"):  # "Click here to enter text"
        for text in control.getparent().getparent().iter("{*}t"):
            text.text = UNREAD if control.getparent().find("{*}checkbox") is None else text.text
    had_hidden = False
    is_on_white = next(root.iter("{*}background", "{*}anchor", "{*}pict"), None) is None
    for run in list(root.iter(_tag(root, "r"))):
        paragraph = next(run.iterancestors("{*}p"), run)
        own = settings_of(run.find("{*}rPr"))
        settings = styles.inherited(value_of(paragraph.find("{*}pPr/{*}pStyle")), "{*}rPr")
        settings = settings | styles.inherited(value_of(own.get("rStyle")), "{*}rPr") | own
        if is_on(settings, "vanish") or (is_on_white and _is_white(run, paragraph, settings, styles)):
            had_hidden |= any((text.text or "").strip() for text in run.iter("{*}t"))
            run[:] = [child for child in run if name_of(child) in ("fldChar", "instrText")]
        else:
            _simplify(run, settings)
    return had_hidden


def _is_white(run: etree._Element, paragraph: etree._Element, settings: Settings, styles: Styles) -> bool:
    """White, with no shading of its own, its paragraph's or a table's behind it."""
    if value_of(settings.get("color")).upper() != "FFFFFF" or {"shd", "highlight"} & settings.keys():
        return False
    around = styles.inherited(value_of(paragraph.find("{*}pPr/{*}pStyle")), "{*}pPr")
    is_shaded = "shd" in around | settings_of(paragraph.find("{*}pPr"))
    return not is_shaded and next(run.iterancestors("{*}tbl"), None) is None


def _simplify(run: etree._Element, settings: Settings) -> None:
    font = value_of(settings.get("rFonts"), "ascii") or value_of(settings.get("rFonts"), "hAnsi")
    for child in list(run):
        name = name_of(child)
        if name == "t":
            child.text = in_font(child.text or "", font)
        elif name == "sym":
            code = chr(int(value_of(child, "char") or "20", 16))
            shown = in_font(code, value_of(child, "font"))
            run.replace(child, text_run(run, UNREAD if "\uf000" <= shown <= "\uf0ff" else shown)[0])
        elif name in ("br", "cr"):  # mammoth writes nothing for a page's or a column's end
            run.replace(child, etree.Element(_tag(run, "br")))
        elif name == "ptab":
            child.tag = _tag(run, "tab")
        elif name == "object" or name not in _KNOWN:
            run.replace(child, text_run(run, UNREAD)[0])
    shown_as = {"strike": "1"} if is_on(settings, "strike") or is_on(settings, "dstrike") else {}
    position = value_of(settings.get("position")).removesuffix("pt")
    shift = float(position or 0) if len(run.findtext("{*}t", "")) <= _LONGEST_MARK else 0
    by_position = "" if abs(shift) < _SMALLEST_SHIFT else "superscript" if shift > 0 else "subscript"
    if align := value_of(settings.get("vertAlign")).replace("baseline", "") or by_position:
        shown_as["vertAlign"] = align
    if shown_as:
        if (properties := run.find("{*}rPr")) is None:
            run.insert(0, properties := etree.Element(_tag(run, "rPr")))
        for name, value in shown_as.items():
            properties.insert(0, etree.Element(_tag(run, name), {_tag(run, "val"): value}))


def _tag(beside: etree._Element, name: str) -> str:
    """In the same namespace, of which Word has two."""
    return f"{str(beside.tag).rpartition('}')[0]}}}{name}"
