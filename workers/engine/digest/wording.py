"""Cues in a sentence's wording: opposites, names, and the kind of event."""

import re
from collections.abc import Iterable

from workers.engine.text.lang import en
from workers.engine.text.qualifiers import is_negated
from workers.engine.text.tagging import Tag, tagged
from workers.engine.text.terms import content_terms, stem, terms_of

_OPPOSITES = [
    tuple(re.compile(rf"(?<![a-z])(?:{side})(?![a-z])", re.IGNORECASE) for side in pair)
    for pair in (
        (
            "good|great|excellent|amazing|best|loved?|easy|comfortable|clean|friendly|很好|满意",
            "bad|poor|terrible|awful|worst|hated?|difficult|uncomfortable|dirty|rude|很差|失望",
        ),
        (
            "rose|rises?|increased?|gained|higher|上升|增加|上涨",
            "fell|falls?|decreased?|dropped|lower|下降|减少|下跌",
        ),
        ("approved|accepted|won|批准|通过", "rejected|blocked|lost|否决|拒绝"),
        ("open|opened|reopened|restored|开放|恢复", "closed|shut|cut|关闭|中断"),
        ("large|big|long|fast", "small|tiny|short|slow"),
    )
]
_EVENTS = {
    kind: re.compile(pattern, re.IGNORECASE)
    for kind, pattern in {
        "earthquake": r"quake|tremor|aftershock|tsunami|地震|余震|海啸",
        "weather": r"\b(?:flood|storms?\b|hurricane|typhoon|cyclone|tornado|(?:land|mud)slide|avalanche)|"
        r"洪水|洪灾|暴雨|台风|滑坡|泥石流",
        "fire": r"(?<!opened )(?<!cease-)\b(?:wild|bush)?fires?\b|\bblaze|\bexplosion|\bblast|\bbomb|"
        r"火灾|大火|起火|爆炸",
        "crash": r"\b(?:crash|collision|collided|derail|capsiz|sank\b|shipwreck)|车祸|相撞|坠毁|脱轨|沉没",
        "violence": r"\b(?:shooting|gunm[ae]n|clash|riot|airstrike|massacre|war\b)|枪击|冲突|空袭",
        "disease": r"\b(?:outbreak|epidemic|pandemic|cholera)|疫情",
    }.items()
}
_NAME = re.compile(r"(?<=[\w,;] )[A-Z][a-z]{2,}")
_CALENDAR = frozenset(map(stem, en.WEEKDAYS | en.MONTHS))


def are_opposed(first: str, second: str) -> bool:
    if is_negated(first) != is_negated(second):
        return True
    sides = (
        [(bool(up.search(text)), bool(down.search(text))) for text in (first, second)]
        for up, down in _OPPOSITES
    )
    return any(set(found) == {(True, False), (False, True)} for found in sides)


def events_in(text: str) -> frozenset[str]:
    return frozenset(kind for kind, pattern in _EVENTS.items() if pattern.search(text))


def names_in(text: str) -> frozenset[str]:
    """The terms that have a capital inside the sentence."""
    return content_terms(terms_of(" ".join(_NAME.findall(text)))) - _CALENDAR


def dates_in(text: str) -> frozenset[str]:
    return _CALENDAR.intersection(terms_of(" ".join(_NAME.findall(text))))


def listed(positions: Iterable[int]) -> str:
    """Documents as people number them: "1, 3 and 4"."""
    *others, last = (str(position + 1) for position in sorted(set(positions)))
    return f"{', '.join(others)} and {last}" if others else last


def chinese_names(text: str) -> frozenset[str]:
    return frozenset(word.term for word in tagged(text, "zh") if word.tag is Tag.NAME)
