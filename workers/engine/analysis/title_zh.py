"""Titles from a Chinese sentence: its opening clauses, less the date, the outlet and asides."""

import re
from collections.abc import Iterator

from summaries.core.words import count_words
from workers.engine.text.punctuation import is_balanced
from workers.engine.text.tagging import Tag, tagged

_ASIDES = re.compile(r"（[^（）]*）|\([^()]*\)|^【[^】]*】|^(?:而且?|但是?)")
# A comma in "1,200" has a digit on each side.
_CLAUSE_END = re.compile(r"[，；;]|(?<!\d),|,(?!\d)")
_WHEN = r"(?:[\d今昨去本上近日前天年月号周早晚午下凌晨时点分间目最]|星期.){2,}"
_SCENE = re.compile(
    rf"{_WHEN}(?:消息|讯|电)?|据(?:悉|了解|.*(?:报道|消息|介绍))|.*记者.*(?:获悉|了解到)|此外|同时|另外|然而|但是"
    r"|(?:在|随着|为了|对于|针对|由于|经过|通过|继).*"
)
_LEADING_DAY = re.compile(
    r"^(?:日前|近日|昨[日天晚]|今[日天]|\d+月\d+日)(?:[上下中]午|凌晨|晚间?)?(?![起前后至到的\d])"
)
_NEEDS_MORE = re.compile(
    r"(?:表示|认为|指出|显示|发现|宣布|称|说|后|时|中|以来|的话)$|虽然|尽管|不仅|不但|因为|由于"
)
_LEAST_CHARACTERS = 8
_NO_SUBJECT_COST = 3.0


def chinese_titles(sentence: str) -> Iterator[tuple[str, float]]:
    """Candidate titles, each with a penalty. Only whole clauses are kept, so a figure keeps its unit."""
    clauses = [clause.strip() for clause in _CLAUSE_END.split(_ASIDES.sub("", sentence).rstrip("。.！! "))]
    clauses = list(filter(None, clauses))
    while len(clauses) > 1 and _SCENE.fullmatch(clauses[0]):
        del clauses[0]
    for end in range(1, len(clauses) + 1):
        title = _LEADING_DAY.sub("", "，".join(clauses[:end]))
        if not is_balanced(title) or count_words(title) < _LEAST_CHARACTERS:
            continue
        tags = [word.tag for word in tagged(title, "zh")]
        if end == len(clauses) or (Tag.VERB in tags and not _NEEDS_MORE.search(clauses[end - 1])):
            yield title, _NO_SUBJECT_COST * (tags[:1] == [Tag.VERB])
