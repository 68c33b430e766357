"""Sentence boundaries in one paragraph: sentencex, corrected where people's typing misleads it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from sentencex import get_sentence_boundaries, segment

from summaries.core.text.lang import any_of, en, others, th
from summaries.core.words import NOTE_MARK, RUN_TOGETHER, STOPS, UNSPACED, count_words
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
_NEVER_LAST_IN = {code: re.compile(rf"\b(?:{own})\.$") for code, own in others.ABBREVIATIONS.items()}
_BEFORE_NUMBER = re.compile(r"(?<![\w'’-])([A-Za-z]{1,6}) ?\.$")
_NUMBER = re.compile(r" [$€£]?\d")
_INSIDE_TOKEN = re.compile(r"[.!?][\wºª/=&#%-]", re.ASCII)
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
_THAI_SPACE = re.compile(f"(?<=[{RUN_TOGETHER}]) (?=[{RUN_TOGETHER}])")
_FEWEST_THAI_WORDS = 5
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
    stops.update(_glued_stops(text, language), _thai_stops(text))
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
        if protected[end] or _continues(text, end, language) or _ends_a_title(text, stop, end):
            continue
        if _WORD_CHARACTER.search(text, previous, end) or previous > boundaries[-1]:
            boundaries.append(end)
        elif len(boundaries) > 1:
            boundaries[-1] = end  # stray marks belong to the sentence before them
    if not _WORD_CHARACTER.search(text, boundaries[-1]):
        boundaries.pop()
    return boundaries[1:]


def _continues(text: str, end: int, language: str) -> bool:
    return bool(
        _CONTINUATION.match(text, end)
        or (language in _NEVER_LAST_IN and _NEVER_LAST_IN[language].search(text, max(end - 6, 0), end))
        or _NEVER_LAST.search(text, max(end - 6, 0), end)
        or _is_abbreviation_before_number(text, end)
        or _AUTHORS.match(text, max(end - len("et al."), 0))
    )


def _ends_a_title(text: str, stop: int, end: int) -> bool:
    """As in 《谁动了我的茶杯？》这出戏, where the mark is the title's and no stop follows it."""
    return text[stop : stop + 1] in ("》", "〉") and text[end - 1] not in STOPS


def _is_abbreviation_before_number(text: str, end: int) -> bool:
    word = _NUMBER.match(text, end) and _BEFORE_NUMBER.search(text, max(end - 8, 0), end)
    return bool(word and {word[1], word[1].lower()} & en.BEFORE_NUMBERS)


def _thai_stops(text: str) -> Iterator[int]:
    """Spaces with a whole statement on each side."""
    start = 0
    spaces = [space.start() for space in _THAI_SPACE.finditer(text)]
    for space, following in pairwise([*spaces, len(text)]):
        before, after = text[max(start, space - _WINDOW) : space], text[space + 1 : following]
        is_open = before.endswith(tuple(th.UNFINISHED)) or (
            before.startswith(tuple(th.CONDITIONS)) and not _THAI_SPACE.search(before)
        )
        goes_on = is_open or after.startswith(tuple(th.CONTINUING))
        if not goes_on and min(count_words(before[-100:]), count_words(after[:100])) >= _FEWEST_THAI_WORDS:
            yield space
            start = space + 1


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
