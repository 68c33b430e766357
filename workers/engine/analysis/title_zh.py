"""Titles from a Chinese sentence: its opening clauses, less the date, the outlet and asides."""

import re
from collections.abc import Iterator

from summaries.core.text.lang import zh
from summaries.core.words import count_words
from workers.engine.text.punctuation import is_balanced
from workers.engine.writing.seq2seq.compression.clauses import Clauses
from workers.engine.writing.seq2seq.compression.grammar import stands_alone

_ASIDES = re.compile(
    r"（[^（）]*）|\([^()]*\)|^【[^】]*】|^(?:而且?|但是?)"
    r"|^\w{1,18}[日报网][电讯](?=[\s（(])|^第\w{1,5}条\s"
)
_WHEN = r"(?:[\d今昨去本上近日前天年月号周早晚午下凌清傍晨时点分间目最]|星期.){2,}"
_SCENE = re.compile(
    rf"{_WHEN}(?:消息|讯|电)?|据(?:悉|了解|.*(?:报道|消息|介绍))|.*记者.*(?:获悉|了解到)|此外|(?:与此)?同时|另外|然而|但是"
    r"|.{2,5}的是|事实[是上]|(?:随着|为|根据《|继(?![续承])).*"
)
_LEADING_DAY = re.compile(
    r"^(?:日前|近日|昨[日天晚]|今[日天]|\d+月\d+日)(?:[上下中]午|[凌清]晨|傍晚|晚间?)?(?![起前后至到的\d])"
)
_LEAST_CHARACTERS = 8


def chinese_titles(sentence: str) -> Iterator[str]:
    """Only whole clauses are kept, so a figure keeps its unit."""
    clauses = Clauses(_ASIDES.sub("", sentence).strip())
    places = clauses.said
    while len(places) > 1 and _only_sets_the_scene(clauses.texts[places[0]]):
        places = places[1:]
    opening = ""
    for place in places:
        title = _LEADING_DAY.sub("", opening + clauses.texts[place])
        is_whole = clauses.can_end(place) and is_balanced(title) and not title.endswith(("：", ":"))
        if is_whole and count_words(title) >= _LEAST_CHARACTERS and stands_alone(title):
            yield title
        opening += clauses.texts[place] + clauses.marks[place]


def _only_sets_the_scene(clause: str) -> bool:
    return bool(_SCENE.fullmatch(clause)) and not zh.CONDITION.search(clause.removesuffix("日前"))
