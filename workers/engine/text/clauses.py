"""Where a sentence can be cut: to end it early when no whole one fits, or to drop clauses from it."""

import re
from itertools import pairwise

from summaries.core.text.lang import any_of, en, words, zh
from summaries.core.text.numbers import numbers_in
from summaries.core.text.qualifiers import CONDITION, may_be_negated
from summaries.core.words import count_words, word_spans
from workers.engine.text.language import has_unspaced
from workers.engine.text.punctuation import CLAUSE_MARK, is_balanced
from workers.engine.text.tagging import words_of

_CONJUNCTION = re.compile(rf"\s+(?={any_of(en.SUBORDINATORS | words('and but where which who'))}\s)", re.I)
_PHRASE_OPENERS = (en.PREPOSITIONS - words("about as of")) | words("during that")
_PREPOSITION = re.compile(rf"\s+(?={any_of(_PHRASE_OPENERS)}\s)", re.I)
_FEWEST_WORDS = 4  # of a clause
_WIDE = dict(zip(",;:，；：", "，；：" * 2, strict=True))
_LOOK_AHEAD = 40  # characters, to see the rest of a word or a number
# A reason or a time has its own verb, so a "not" in it leaves the main clause as it was.
_REASON_OR_TIME = re.compile(r"\W*(?:because|since|after|when|where)\b[^,;]*", re.IGNORECASE)


def keeps_meaning(text: str, end: int) -> bool:
    """False if ending here drops a negation, a condition, or what follows from a condition."""
    opening, rest = text[:end], text[end:]
    if has_unspaced(text):
        has_condition = any(zh.CONDITION.search(clause) for clause in CLAUSE_MARK.split(text))
        return not (has_condition or may_be_negated(rest))
    aside = _REASON_OR_TIME.match(rest)
    negates = may_be_negated(rest[aside.end() :] if aside else rest)
    return not (negates or CONDITION.search(rest) or CONDITION.match(opening))


def openings(text: str, most_words: int) -> list[int]:
    """Where the sentence can be ended early to fit, using the strongest kind of break that allows it.

    Only openings are offered: they keep the subject, and a "not" or "denied" that governs the rest.
    """
    for breaks in (CLAUSE_MARK, _CONJUNCTION, _PREPOSITION):
        ends = [match.start() for match in breaks.finditer(text)]
        fitting = [end for end in ends if most_words / 2 <= count_words(text[:end]) <= most_words]
        if fitting := [end for end in fitting if not zh.ENDS_IN_SAYING.search(text, 0, end)]:
            return fitting
    ends = [end for _, end in word_spans(text)][:most_words]
    opening, cuts = text[: ends[-1] + _LOOK_AHEAD], ends
    if has_unspaced(text):
        found = words_of(opening, "zh")
        cuts = [w.end for w in found if w.end <= ends[-1] and not w.is_stop and w.text[-1] != "个"] or ends
    # "48.5" without "million euros" would say something else.
    numbers = [(one.start, one.end - bool(max(one.amounts).unit)) for one in numbers_in(opening)]
    whole = [end for end in cuts if not any(first < end <= last for first, last in numbers)]
    return (whole or ends)[-1:]


def clauses_of(text: str) -> list[str]:
    """Its pieces between clause marks and conjunctions. A very short one joins its neighbour."""
    cuts = sorted(found.end() for breaks in (CLAUSE_MARK, _CONJUNCTION) for found in breaks.finditer(text))
    starts = [0]
    for cut in cuts:
        if min(count_words(text[starts[-1] : cut]), count_words(text[cut:])) >= _FEWEST_WORDS:
            starts.append(cut)
    return [text[start:end].strip() for start, end in pairwise([*starts, len(text)])]


def split_clauses(text: str) -> tuple[list[str], list[str]]:
    """A Chinese sentence's clauses, and the mark after each. None ends inside brackets or quotes."""
    texts, marks, start = [], [], 0
    for mark in CLAUSE_MARK.finditer(text):
        clause = text[start : mark.start()].strip()
        # A transcript may mark a pause between a number and its unit.
        follows_number = clause and (clause[-1].isdigit() or clause[-1] in zh.NUMERALS)
        is_english = text[max(mark.start() - 1, 0) : mark.end() + 1].isascii()  # as in "Foo, Inc."
        if (wide := _WIDE.get(mark[0])) and is_balanced(clause) and not (follows_number or is_english):
            texts.append(clause)
            marks.append(wide)
            start = mark.end()
    return [*texts, text[start:].strip()], [*marks, "。"]
