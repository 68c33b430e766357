"""Sentence boundaries in one paragraph: sentencex, corrected where people's typing misleads it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from sentencex import get_sentence_boundaries, segment

from summaries.core.words import NOTE_MARK, STOPS, UNSPACED
from workers.engine.text.lang import any_of, en
from workers.engine.text.long_runs import cut_long_run

_WINDOW = 2_000  # characters given to sentencex at once, to keep the cost linear

# sentencex never splits between paired marks, so one inch mark or long quotation would swallow many
# sentences. It is shown the text without them, and short asides are protected here instead.
_PAIRED_MARK = re.compile(r"""["“”„«»`‘()\[\]{}（）「」『』《》【】]|(?<!\w)['’]|['’](?!\w)""")
_SHORT_ASIDE = re.compile(
    r"""\([^()]{1,160}\)|\[[^\[\]]{1,80}\]|（[^（）]{1,80}）|《[^《》]{1,60}》|「[^「」]{1,40}」"""
    r"""|“[^“”]{1,60}”|(?<![^\s(])"(?=\w)[^"]{1,60}(?<=\S)"|``[^`]{1,60}?''"""
)
_CLOSERS = re.compile(rf"""(?:[{STOPS}”’»)\]}}）」』》】]|["']+(?!\w)|{NOTE_MARK}| (?:''|[”)])(?!\w))*+""")
_CONTINUATION = re.compile(
    r"\s*[,;:，；、]|(?<=[\"'”’»)\]])\s*[a-z]"
    r"|(?<=[\"'”’])(?<!\..)(?<!\...) (?:[A-Z][\w.]{0,20} ){1,2}(?:said|says|[a-z]{2,12}ed)[.,]"
    r"|\s*\([^()]{1,60}\)[.,]"
)
_NEVER_LAST = re.compile(r"\b(?:Mr|Mrs|Ms|Dr|Prof|[Ee]\.g|[Ii]\.e|vs|cf|(?i:figs?|eqs?))\.$")
_NUMBERED_THING = re.compile(r"\b(?:Rept|Res|Doc|Pub|Stat|Sec|Art|Vol|Nos?|pp?) ?\. \d")
_INSIDE_TOKEN = re.compile(r"[.!?][\w/=&#%-]", re.ASCII)
_AUTHORS = re.compile(r"et al\.\s+[(\[]?\d")

_TOKENISED_STOP = re.compile(r"(?<=[^\s.] )(?<!\bal )(?<!\b[Ff]ig )(?<!\b\w\.\w )[.!?](?= [^.])")
_UNSPACED_STOP = re.compile(
    rf"[。！？]|(?<=[{UNSPACED}])(?:[!?]|\.(?![.a-zA-Z\d]))|[.!?](?<!\d\.)(?=[{UNSPACED}])"
)
_MAY = re.compile(r"\bMay\.(?= [A-Z])")  # sentencex takes it for a month's short form
# Whole tokens only, so that addresses and dotted names in code do not match.
_GLUED_STOP = re.compile(
    r"""(?<!\S)["“(]?([$€£]?[\w'’,%-]{0,30}(?:[a-z]{2}|\d\d|%)[.!?]["”)]?)"""
    r"""(?=["“]?(?!(?:Com|Org|Net|Pdf|Txt)\b)([A-Z][a-z]+|[AI])(?:[ ,'’]))"""
)
_DATE_NAME = re.compile(rf"{any_of(en.MONTHS | en.WEEKDAYS)}\W", re.IGNORECASE)
_PLACE_PREPOSITION = re.compile(r"\b(?:in|at|of|to|from|near|across|outside|around) $")
_SUBJECT_AND_VERB = re.compile(
    r"\w+ (?:[a-z]{2,15}ed|was|were|are|has|have|had|will|said|says|fell|rose|grew|came|went|took|made)\b"
)
_WORD_CHARACTER = re.compile(r"[^\W_]")


def split_sentences(text: str, language: str) -> list[tuple[int, int]]:
    """Trimmed slices, in order, that together hold every character but white space."""
    spans: list[tuple[int, int]] = []
    for start, end in pairwise([0, *_boundaries(text, language), len(text)]):
        piece = text[start:end]
        if stripped := piece.strip():
            first = start + len(piece) - len(piece.lstrip())
            spans += cut_long_run(text, first, first + len(stripped))
    return spans


def _boundaries(text: str, language: str) -> list[int]:
    stops = {stop for stop in _library_stops(text, language) if not _INSIDE_TOKEN.match(text, stop - 1)}
    stops.update(_glued_stops(text, language))
    stops.update(
        match.end() for rule in (_TOKENISED_STOP, _UNSPACED_STOP, _MAY) for match in rule.finditer(text)
    )
    protected = bytearray(len(text) + 1)
    for aside in _SHORT_ASIDE.finditer(text):
        protected[aside.start() + 1 : aside.end()] = b"\1" * (len(aside[0]) - 1)

    boundaries = [0]
    end = 0
    for stop in sorted(stops):
        if stop <= end:
            continue
        previous, end = end, closers.end() if (closers := _CLOSERS.match(text, stop)) else stop
        if protected[end] or _continues(text, end):
            continue
        if _WORD_CHARACTER.search(text, previous, end) or previous > boundaries[-1]:
            boundaries.append(end)
        elif len(boundaries) > 1:
            boundaries[-1] = end  # stray marks belong to the sentence before them
    if not _WORD_CHARACTER.search(text, boundaries[-1]):
        boundaries.pop()
    return boundaries[1:]


def _continues(text: str, end: int) -> bool:
    return bool(
        _CONTINUATION.match(text, end)
        or _NEVER_LAST.search(text, max(end - 6, 0), end)
        or _NUMBERED_THING.search(text, max(end - 6, 0), end + 2)
        or _AUTHORS.match(text, max(end - len("et al."), 0))
    )


def _library_stops(text: str, language: str) -> Iterator[int]:
    probe = re.sub(r"[\s\ud800-\udfff]", " ", _PAIRED_MARK.sub(" ", text))
    start = 0
    while start < len(probe):
        found = get_sentence_boundaries(language, probe[start : start + _WINDOW])[:-1]
        stops = [start + one["start_index"] + len(one["text"].rstrip()) for one in found]
        yield from stops
        if start + _WINDOW >= len(probe):
            return
        start = max([*stops[-1:], start + _WINDOW // 2])


def _glued_stops(text: str, language: str) -> Iterator[int]:
    """Sentence ends that lack a following space, as in "fell.Costs", but not in Console.Write."""
    for match in _GLUED_STOP.finditer(text):
        may_be_name = match[1][0].isupper() and match[1][-1] == "." and not _DATE_NAME.match(match[1])
        if may_be_name and match[2] not in en.SENTENCE_OPENERS and not _ends_with_place(text, match):
            continue
        if len(segment(language, f"{match[1]} {match[2]} on")) > 1:
            yield match.end()


def _ends_with_place(text: str, glued: re.Match[str]) -> bool:
    """Whether a preposition precedes and a verb follows, as in "in London.Costs fell", so it is no name."""
    before = _PLACE_PREPOSITION.search(text, max(glued.start() - 10, 0), glued.start())
    return bool(before and _SUBJECT_AND_VERB.match(text, glued.end()))
