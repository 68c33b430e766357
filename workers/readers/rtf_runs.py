"""RTF's groups and control words into runs of text, each with the settings in force."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from workers.engine.text.boxes import TICKED, UNTICKED
from workers.engine.text.draft import UNREAD
from workers.readers.characters import in_font, symbol_field, symbol_table

PICTURE = "\ufffc"

_TOKEN = re.compile(rb"\\([a-zA-Z]+)(-?\d+)? ?|\\'([0-9a-fA-F]{2})|\\(.)|([{}])|([^\\{}\r\n]+)", re.DOTALL)
_UNREAD = frozenset({
    "colortbl", "info", "pict", "objdata", "annotation", "nonshppict", "shprslt", "listtable",
    "header", "headerl", "headerr", "headerf", "footer", "footerl", "footerr", "footerf", "xe", "tc", "sp",
    "pn", "nonesttables", "NeXTGraphic", "object", "mmath",
})  # fmt: skip
_PLACES = frozenset({"fonttbl", "stylesheet", "footnote", "shptxt", "fldinst"})
_READ_THOUGH_OPTIONAL = frozenset(
    {"footnote", "shpinst", "nesttableprops", "fldinst", "formfield", "shppict", "cs"}
)
_STAND_INS = {"object": UNREAD, "mmath": UNREAD, "pict": PICTURE}
_FORM_SETTINGS = ("ffres", "ffdefres")
_UNSET = 25  # a check box's result, if it has its default
_CHARACTERS = {
    "line": "\n", "tab": "\t", "emdash": "—", "endash": "–", "bullet": "•", "lquote": "‘", "rquote": "’",
    "ldblquote": "“", "rdblquote": "”", "emspace": " ", "enspace": " ", "nestcell": " ", "~": " ", "_": "-",
}  # fmt: skip
_BREAKS = {"par": "par", "\n": "par", "\r": "par", "sect": "par", "page": "par", "cell": "cell", "row": "row"}
_CODE_PAGE_OF_CHARSET = {
    77: 10000, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258, 177: 1255,
    178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250,
}  # fmt: skip
_CODECS = {10000: "mac_roman", 65001: "utf-8"}
_CHARACTER_SWITCHES = {
    "b": "bold",
    "v": "hidden",
    "deleted": "deleted",
    "strike": "struck",
    "striked": "struck",
}
_NUMBERS = {
    "f": "font",
    "uc": "fallback_length",
    "s": "style",
    "outlinelevel": "outline_level",
    "ilvl": "depth",
}
_POSITIONS = {"super": "sup", "up": "sup", "sub": "sub", "dn": "sub", "nosupersub": ""}


@dataclass(frozen=True)
class GroupState:
    place: str = "body"
    font: int = 0
    fallback_length: int = 1  # characters that follow \u, for programs without Unicode
    bold: bool = False
    hidden: bool = False
    deleted: bool = False
    struck: bool = False
    position: str = ""
    style: int = 0
    outline_level: int = 9  # 9 is body text
    in_list: bool = False
    depth: int = 0  # in a list
    in_table: bool = False


def runs(content: bytes) -> Iterator[tuple[GroupState, str, str]]:
    """Yields the state, a text, and the break that follows it: "par", "cell", "row" or none."""
    state, code_page, default_font, to_skip, is_optional, offset = GroupState(), 1252, 0, 0, False, 0
    outer: list[GroupState] = []
    code_pages: dict[int, int] = {}
    fonts: dict[int, str] = {}
    instruction, form = "", dict[str, int]()  # of the field that is being read
    pending = bytearray()  # a character may take two bytes, each escaped by itself
    while token := _TOKEN.search(content, offset):
        offset = token.end()
        name, digits, escaped, symbol, brace, data = token.groups()
        if escaped or symbol in (b"\\", b"{", b"}"):
            data = bytes([int(escaped, 16)]) if escaped else symbol
        if data:
            if state.place != "unread":
                pending += data[to_skip:]
            to_skip = max(to_skip - len(data), 0)
            continue
        if pending:
            page, font = code_pages.get(state.font, code_page), fonts.get(state.font, "").partition(";")[0]
            text = pending.decode(_CODECS.get(page, f"cp{page}"), "replace")
            if state.place == "fonttbl":
                fonts[state.font] = fonts.get(state.font, "") + text
            elif state.place == "fldinst":
                instruction += text
            else:
                yield state, in_font(pending.decode("latin-1"), font) if symbol_table(font) else text, ""
            pending.clear()
        word, number, to_skip = (name or symbol or b"").decode("latin-1"), int(digits or 1), 0
        if brace == b"{":
            outer.append(state)
        elif brace:
            if state.place in ("footnote", "shptxt") and outer[-1].place != state.place:
                yield state, "", "par"
            if state.place == "fldinst" and outer[-1].place != state.place:
                yield outer[-1], _field_text(instruction, form), ""
                instruction, form = "", {}
            state = outer.pop()
            if not outer:
                return
        elif word == "bin":
            offset += max(number, 0)
        elif state.place == "unread":
            pass
        elif word in _UNREAD or (is_optional and word not in _READ_THOUGH_OPTIONAL):
            yield state, _STAND_INS.get(word, ""), ""
            state = replace(state, place="unread")
        elif word in _FORM_SETTINGS:
            form[word] = number
        elif word == "u":
            to_skip = state.fallback_length
            yield state, in_font(chr(number % 0x10000), fonts.get(state.font, "").partition(";")[0]), ""
        elif word in _CHARACTERS or word in _BREAKS:
            yield state, _CHARACTERS.get(word, ""), _BREAKS.get(word, "")
        elif word in ("ansicpg", "mac"):
            code_page = (number or 1252) if word == "ansicpg" else 10000
        elif word == "fcharset" and number in _CODE_PAGE_OF_CHARSET:
            code_pages[state.font] = _CODE_PAGE_OF_CHARSET[number]
        elif word == "deff":
            default_font, state = number, replace(state, font=number)
        else:
            state = _apply(state, word, number, default_font)
        is_optional = word == "*"
    raise ValueError("the outermost group is never closed")


def _field_text(instruction: str, form: dict[str, int]) -> str:
    if "FORMCHECKBOX" in instruction:
        result = form.get("ffres", _UNSET)
        return f" {TICKED if (form.get('ffdefres') if result == _UNSET else result) else UNTICKED} "
    return symbol_field(instruction)


def _apply(state: GroupState, word: str, number: int, default_font: int) -> GroupState:
    if word == "plain":
        return replace(
            state, font=default_font, bold=False, hidden=False, deleted=False, struck=False, position=""
        )
    if word == "pard":
        return replace(state, style=0, outline_level=9, in_list=False, depth=0, in_table=False)
    changes: dict[str, Any] = {}
    if word in _PLACES:
        changes = {"place": word, "position": "", "in_table": False}
    elif word in _CHARACTER_SWITCHES:
        changes[_CHARACTER_SWITCHES[word]] = number != 0
    elif word in _POSITIONS:
        changes["position"] = _POSITIONS[word] if number else ""
    elif word in _NUMBERS:
        changes[_NUMBERS[word]] = number
    elif word in ("ls", "intbl"):
        changes["in_list" if word == "ls" else "in_table"] = True
    return replace(state, **changes) if changes else state


def with_pairs_joined(text: str) -> str:
    """RTF writes a character beyond U+FFFF as a surrogate pair."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
