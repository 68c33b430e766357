"""The automatic numbers of OpenDocument's lists and headings."""

from collections import defaultdict

from lxml import etree

from workers.readers.containers import attributes_of
from workers.readers.numbering import Counters, numeral


class Numbers:
    def __init__(self, roots: list[etree._Element]) -> None:
        styles = [one for root in roots for one in root.iter("{*}list-style", "{*}outline-style")]
        self._levels = {
            "" if one.tag.endswith("outline-style") else attributes_of(one).get("name"): [
                *map(attributes_of, one)
            ]
            for one in styles
        }
        self._counters: dict[str, Counters] = defaultdict(Counters)

    def begin(self, outermost: etree._Element) -> None:
        settings = attributes_of(outermost)
        if settings.get("continue-numbering") != "true" and "continue-list" not in settings:
            self._counters.pop(settings.get("style-name", "?"), None)

    def label(self, paragraph: etree._Element) -> str:
        """Counts the paragraph. Empty if it has no number."""
        lists, item = list(paragraph.iterancestors("{*}list")), paragraph.getparent()
        if lists:
            if not item.tag.endswith("list-item") or paragraph.getprevious() is not None:
                return ""
            name, depth = attributes_of(lists[-1]).get("style-name", "?"), len(lists) - 1
        elif paragraph.tag.endswith("}h") and attributes_of(paragraph).get("is-list-header") != "true":
            name, depth = "", int(attributes_of(paragraph).get("outline-level", 1)) - 1
        else:
            return ""
        levels = self._levels.get(name, [])
        if not 0 <= depth < len(levels):
            return ""
        restart = attributes_of(item).get("start-value")
        counts = self._counters[name].advance(
            depth, lambda at: int(levels[at].get("start-value", 1)), int(restart) if restart else None
        )
        if not (own := levels[depth]).get("num-format"):
            return ""
        shown = range(max(depth + 1 - int(own.get("display-levels", 1)), 0), depth + 1)
        number = ".".join(numeral(counts[at], levels[at].get("num-format", "1")[:1]) for at in shown)
        return f"{own.get('num-prefix', '')}{number}{own.get('num-suffix', '')} "
