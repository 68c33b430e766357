"""Writes Word's automatic numbers into their paragraphs, since other clauses refer to them."""

import re
from collections import defaultdict
from functools import partial

from lxml import etree

from workers.engine.text.boxes import SURE_BOX
from workers.readers.characters import in_font
from workers.readers.docx_runs import Styles, is_on, settings_of, text_run, value_of
from workers.readers.numbering import Counters, numeral

_STYLES = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I", "decimalZero": "01"}
_STYLES |= dict.fromkeys(("chineseCounting", "chineseCountingThousand", "japaneseCounting"), "一")
_DEEPEST = 8

Levels = dict[int, etree._Element]


def write_numbers(body: etree._Element, numbering: etree._Element, styles: Styles) -> None:
    lists = _lists(numbering)
    counters: dict[str, Counters] = defaultdict(Counters)
    for paragraph in body.iter("{*}p"):
        own = paragraph.find("{*}pPr")
        style = value_of(paragraph.find("{*}pPr/{*}pStyle"))
        settings = styles.inherited(style, "{*}pPr/{*}numPr") | settings_of(paragraph.find("{*}pPr/{*}numPr"))
        mark = settings_of(paragraph.find("{*}pPr/{*}rPr"))
        if (
            value_of(settings.get("numId")) not in lists
            or {"del", "moveFrom"} & mark.keys()
            or is_on(mark, "vanish")
        ):
            continue
        shared, levels, restarts = lists[value_of(settings["numId"])]
        linked = (at for at, one in levels.items() if style and value_of(one.find("{*}pStyle")) == style)
        depth = min(int(value_of(settings.get("ilvl")) or next(linked, 0)), _DEEPEST)
        if depth in levels:
            counts = counters[shared].advance(depth, partial(_start, levels), restarts.pop(depth, None))
            if (label := _label(levels, counts)) and _has_live_text(paragraph):
                own.addnext(text_run(paragraph, f"{label} "))


def _lists(numbering: etree._Element) -> dict[str, tuple[str, Levels, dict[int, int]]]:
    """By id: the definition whose count it shares, its levels, and where its first use restarts them."""
    definitions = {value_of(one, "abstractNumId"): one for one in numbering.iterfind("{*}abstractNum")}
    by_style = {value_of(one.find("{*}styleLink")): name for name, one in definitions.items()}
    lists = {}
    for one in numbering.iterfind("{*}num"):
        if (name := value_of(one.find("{*}abstractNumId"))) not in definitions:
            continue
        if link := value_of(definitions[name].find("{*}numStyleLink")):
            name = by_style.get(link, name)
        levels = [*definitions[name].iter("{*}lvl"), *one.iter("{*}lvl")]
        restarts = {
            _depth(start.getparent()): int(value_of(start) or 1) for start in one.iter("{*}startOverride")
        }
        lists[value_of(one, "numId")] = (name, {_depth(level): level for level in levels}, restarts)
    return lists


def _depth(level: etree._Element) -> int:
    return int(value_of(level, "ilvl") or 0)


def _setting(levels: Levels, depth: int, name: str) -> str:
    return value_of(levels[depth].find(f"{{*}}{name}")) if depth in levels else ""


def _start(levels: Levels, depth: int) -> int:
    return int(_setting(levels, depth, "start") or 1)


def _label(levels: Levels, counts: list[int]) -> str:
    depth = len(counts) - 1
    pattern = _setting(levels, depth, "lvlText")
    if _setting(levels, depth, "numFmt") == "bullet":
        bullet = in_font(pattern, value_of(levels[depth].find("{*}rPr/{*}rFonts"), "ascii"))
        return bullet if SURE_BOX.match(bullet) else ""
    is_legal = is_on(settings_of(levels[depth]), "isLgl")

    def number(place: re.Match[str]) -> str:
        at = min(int(place[1]) - 1, depth)
        kind = _setting(levels, at, "numFmt")
        return "" if kind == "none" else numeral(counts[at], "1" if is_legal else _STYLES.get(kind, "1"))

    return re.sub(r"%([1-9])", number, pattern)


def _has_live_text(paragraph: etree._Element) -> bool:
    runs = (text.getparent() for text in paragraph.iter("{*}t") if (text.text or "").strip())
    return any(not is_on(settings_of(run.find("{*}rPr")), "strike") for run in runs)
