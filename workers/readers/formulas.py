"""MathML and Word's equations as one line of text. What has no such form is marked as unread."""

import re

from lxml import etree

from workers.engine.text.draft import UNREAD
from workers.readers.characters import lowered, raised
from workers.readers.containers import name_of

_IN_A_ROW = frozenset({
    "math", "mrow", "mstyle", "semantics", "mpadded", "mi", "mn", "mo", "mtext", "ms", "mspace",
    "omathpara", "omath", "r", "t", "e", "sup", "sub", "num", "den", "deg", "box", "func", "fname", "ins",
})  # fmt: skip
_UNSEEN = re.compile(r"annotation.*|mphantom|del|bookmark\w+|prooferr|\w+pr")
_TOKENS = ("mi", "mn", "mo", "mtext", "ms", "t")


def formula_text(element: etree._Element) -> str:
    name = _name(element)
    parts = [formula_text(child) for child in element if not _UNSEEN.fullmatch(_name(child))]
    match name, parts:
        case _ if name in _IN_A_ROW:
            own = (element.text or "").replace("\n", "") if name in _TOKENS else " " * (name == "mspace")
            return own + "".join(parts)
        case "msup" | "ssup", [base, power]:
            return _grouped(base) + _script("^", power, power if base[-1:].isdigit() else raised(power))
        case "msub" | "ssub", [base, index]:
            return base + _script("_", index, lowered(index))
        case "msubsup" | "ssubsup", [base, index, power]:
            return base + _script("_", index, lowered(index)) + _script("^", power, raised(power))
        case "mfrac" | "f", [above, below] if not _has_no_bar(element):
            return f" {_grouped(above)}/{_grouped(below)}"  # the space keeps 2½ from becoming 21/2
        case "msqrt", _:
            return f"√{_grouped(''.join(parts))}"
        case ("rad", [degree, base]) | ("mroot", [base, degree]):
            return f"{raised(degree)}√{_grouped(base)}" if not degree or degree.isdigit() else UNREAD
        case "d" | "mfenced", _:
            opening, closing = _fence(element, "open", "begChr", "("), _fence(element, "close", "endChr", ")")
            return opening + ", ".join(parts) + closing
    return UNREAD


def _name(element: etree._Element) -> str:
    return name_of(element).rpartition(":")[2].lower()  # in HTML, a prefix is part of the name


def _grouped(text: str) -> str:
    return (
        text if re.fullmatch(r"[−-]?[\d.,]+|[^\W\d]+|\w|\([^()]*\)|", text.strip()) else f"({text.strip()})"
    )


def _script(sign: str, plain: str, shifted: str) -> str:
    is_shifted = all(old != new or old in "′″°*" for old, new in zip(plain, shifted, strict=True))
    return shifted if is_shifted else sign + _grouped(plain)


def _has_no_bar(fraction: etree._Element) -> bool:
    kind = fraction.find("{*}fPr/{*}type")
    return fraction.get("linethickness") == "0" or (kind is not None and "noBar" in kind.values())


def _fence(element: etree._Element, attribute: str, setting: str, default: str) -> str:
    stated = element.find(f"{{*}}dPr/{{*}}{setting}")
    return element.get(attribute, default) if stated is None else "".join(stated.values())
