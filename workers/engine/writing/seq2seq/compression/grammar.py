"""What a Chinese clause has and lacks. There is no parser, so each test errs towards "it needs more"."""

from collections.abc import Sequence
from itertools import dropwhile, takewhile

from summaries.core.text.lang import zh
from workers.engine.text.chinese import ACTING_VERB, LABEL, MARK, Segment, parts_of
from workers.engine.text.clauses import split_clauses

_PREDICATES = ("v", "a", "i", "z")


def has_predicate(parts: Sequence[Segment]) -> bool:
    """Whether it has a verb, an adjective or a figure. One before the last 的 may only modify a noun."""
    tail = list(takewhile(lambda part: part.text != "的", reversed(parts)))[::-1]
    has_figure = len(tail) > 1 and tail[-1].tag == "m" and any(part.is_noun for part in tail)
    is_sure = any(
        (part.tag == ACTING_VERB and len(part.text) == 1) or part.text in "了把被" for part in parts
    )
    return is_sure or has_figure or any(part.tag.startswith(_PREDICATES) for part in tail)


def is_unfinished(text: str, parts: Sequence[Segment]) -> bool:
    """Whether it only prepares for another clause."""
    if zh.UNFINISHED.search(text) or not has_predicate(parts):
        return True
    first, *_, last = [parts[0], *parts]
    # A noun and a bare verb, such as 支队提醒 or 合同到期, introduce something.
    is_bare = last.is_verb and len(parts) > 1 and all(part.is_noun for part in parts[:-1])
    return first.tag == "p" or last.tag in ("f", "t") or is_bare


def has_subject(parts: Sequence[Segment]) -> bool:
    """Whether a noun comes before the predicate, after any times and adverbs."""
    rest = list(dropwhile(lambda part: part.tag in ("t", "d", "c", "m", "mq", MARK), parts))
    if [part.tag for part in rest[:3:2]] == ["v", ACTING_VERB] and rest[1].is_noun:
        return True  # a rare verb opens a compound: 租赁期限为三年
    if parts and parts[0].tag == "m":  # what is counted may come late: 一项发表在期刊上的研究发现
        ends = (at for at, part in enumerate(parts[:-2]) if part.text == "的" and parts[at + 1].is_noun)
        if any(has_predicate(parts[at + 2 :]) for at in ends):
            return True
    if [part.tag for part in rest[:2]] in (["vn", "m"], ["vn", LABEL]):
        return False  # before a figure, such a word is a verb: 预计2028年建成
    subject = takewhile(lambda part: not (part.is_verb or part.tag in ("p", "d")), rest)
    heads = [at for at, part in enumerate(subject) if part.tag == "r" or (part.is_noun and part.tag != "vn")]
    return bool(heads) and has_predicate(rest[heads[0] :])


def refers_back(part: Segment) -> bool:
    return bool(zh.REFERS_BACK.fullmatch(part.text))


def continues(part: Segment) -> bool:
    return part.text in zh.CONTINUES


def stands_alone(text: str) -> bool:
    """Whether its first main clause has a subject, and nothing up to there leans on other text."""
    if zh.LEADING_CONNECTIVES.match(text) or zh.LIST_ITEM.match(text) or text.startswith("而"):
        return False
    is_about_something = has_place = False
    for clause in split_clauses(text.rstrip("。！!. "))[0]:
        parts = parts_of(clause)
        if any(refers_back(part) or continues(part) for part in parts):
            return False
        # The subject of "if" or "though" need not be that of the main clause.
        is_about_something |= has_subject(parts) and parts[0].tag != "c"
        if not is_unfinished(clause, parts):
            return is_about_something or (has_place and clause.startswith(zh.EXISTENCE))
        has_place |= clause.startswith("在")
    return is_about_something
