"""The charts, SmartArt and pictures that a slide or a Word part refers to, as HTML."""

import zipfile
from collections import defaultdict
from collections.abc import Iterator

from lxml import etree

from workers.readers.charts import chart_html
from workers.readers.containers import attributes_of, name_of, xml_member
from workers.readers.drawing_text import paragraphs_html
from workers.readers.inner_pictures import Crop, InnerPictures

GRAPHIC_TAGS = ("{*}chart", "{*}relIds", "{*}blipFill", "{*}imagedata")

_KNOWN = ("/table", "/picture", "/wordprocessingShape", "/chart", "/diagram")


def is_foreign(graphic_data: etree._Element) -> bool:
    """Whether it is of a kind that is not read, such as an embedded object."""
    return not graphic_data.get("uri", "").endswith(_KNOWN)


class Graphics:
    def __init__(self, archive: zipfile.ZipFile, members: dict[str, str], pictures: InnerPictures) -> None:
        """`members` are those that the part refers to, by id."""
        self._archive, self._members, self._pictures = archive, members, pictures
        self._seen: set[str] = set()
        self.has_unread = False

    def html(self, shape: etree._Element) -> str:
        return "".join(map(self.html_of_one, shape.iter(*GRAPHIC_TAGS)))

    def html_of_one(self, element: etree._Element) -> str:
        name, attributes = name_of(element), attributes_of(element)
        if name == "blipFill":
            blip, cut = (next(map(attributes_of, element.iter(tag)), {}) for tag in ("{*}blip", "{*}srcRect"))
            crop = Crop(tuple(_share(cut.get(side, "0"), 100_000) for side in "ltrb"))
            return self._pictures.html(self._members.get(blip.get("embed", ""), ""), crop)
        member = self._members.get(attributes.get("id") or attributes.get("dm", ""), "")
        if name == "imagedata":
            sides = ("cropleft", "croptop", "cropright", "cropbottom")
            crop = Crop(tuple(_share(attributes.get(side, "0"), 1) for side in sides))
            return self._pictures.html(member, crop)
        if member in self._seen:
            return ""
        self._seen.add(member)
        try:
            root = xml_member(self._archive, member)
            markup = chart_html(root) if name == "chart" else "".join(_diagram(root))
        except (KeyError, TypeError, ValueError, ArithmeticError, etree.XMLSyntaxError):
            self.has_unread = True  # the text around a damaged chart is still worth reading
            return ""
        self.has_unread |= name == "chart" and not markup
        return markup


def _share(stated: str, whole: int) -> float:
    """Strict files write a percentage, and old drawings 65,536ths."""
    return float(stated.rstrip("%f") or 0) / {"%": 100, "f": 2**16}.get(stated[-1:], whole)


def _diagram(root: etree._Element) -> Iterator[str]:
    """SmartArt as the nested list that it was typed as. The file keeps its points in any order."""
    points = {one.get("modelId"): one for one in root.iterfind("{*}ptLst/{*}pt")}
    links = [one for one in root.iterfind("{*}cxnLst/{*}cxn") if one.get("type", "parOf") == "parOf"]
    children: dict[str, list[str]] = defaultdict(list)
    for link in sorted(links, key=lambda one: int(one.get("srcOrd", 0))):
        children[link.get("srcId")] += map(link.get, ("parTransId", "destId", "sibTransId"))
    below = {key for keys in children.values() for key in keys}
    waiting = [(key, 0) for key in sorted(points, key=below.__contains__)[::-1]]  # the root comes first
    while waiting:
        key, depth = waiting.pop()
        if (point := points.pop(key, None)) is None:
            continue
        # An arrow between two steps may hold a word, but more often only the step's number.
        is_step = point.get("type", "node") in ("node", "asst")
        if is_step or any(map(str.isalpha, "".join(point.itertext()))):
            yield from paragraphs_html(point, "li", depth)
        waiting += ((child, depth + is_step) for child in reversed(children[key]))
