"""Removes from a sentence what no summary wants, and nothing that changes what it says."""

import re

from summaries.core.speakers import label_length
from summaries.core.text.lang import any_of, en
from summaries.core.text.numbers import numbers_in

_PLACE = r"[A-Z][\w .,'-]{0,40}"
_DASH = r"\s*(?:[_–—]|--?)"
# A new sentence must follow, or "A convolutional neural network (CNN) is" would lose its subject.
_DATELINE = re.compile(
    rf"^(?:(?:{_PLACE})?\((?:CNN|Reuters|Xinhua)\)|\((?:AP|AFP|UPI)\)|{_PLACE}\((?:AP|AFP|UPI)\)(?={_DASH}))"
    rf"(?:{_DASH})?\s*(?=[A-Z\d\"“‘'`$£€])"
)
_AUTHOR_YEAR = (
    r"(?:(?:e\.g\.|cf\.|see(?: also)?),? )?[A-Z][^();\d]{1,60}?,? (?:19|20)\d\d[a-z]?(?:, ?\d{4}[a-z]?)*"
)
# After "in" or "by", a citation is part of the sentence. "(March 2020)" is a date.
_CITATION = re.compile(
    r"(?<!\bin)(?<!\bby)(?<!\bof)(?<!\bto)(?<!\bfrom)(?<!\band)(?<=[^\s,]) "
    rf"(?:\((?=[^()]*(?:et al|[a-z], (?:19|20)\d\d))(?:{_AUTHOR_YEAR}(?:; ?)?)+\)"
    r"|\[\d{1,3}(?:[,–-] ?\d{1,3})*\](?=[.,;])"
    r"|\((?:see )?(?:Section|Table|Figure|Fig\.|Appendix) [\dA-Z][\d.]*\))"
)
_SOUND = re.compile(r"\{[a-z]+\}|\[(?:inaudible|crosstalk|laughter|applause|pause)\]", re.IGNORECASE)
_FILLER = re.compile(r"(?<![\w'-])(?:[Uu]h-huh|[Mm]m-hmm|[Uu]m+|[Uu]h+|[Ee]rm|[Hh]mm+|Mm)(?![\w'-])(?: ?,)?")
_STUTTER = re.compile(r"\b([A-Za-z']+(?: [A-Za-z']+){0,2})(?:(?: ,)? \1\b(?!'))+", re.IGNORECASE)
_SPACE_BEFORE_PUNCTUATION = re.compile(r"\s+(?=[,;:!?.](?:\s|$))")
_CONNECTIVE = re.compile(
    rf"^(?!Second, third|Third, fourth)(?:{any_of(en.CONNECTIVES | en.CONNECTIVES_BEFORE_COMMA)},"
    r"|But,?|And,?|Yet,?) (?=\w+\b(?<!\bfor))"
)
_SPOKEN_OPENING = re.compile(
    r"^(?:(?:okay|yeah|so(?! (?:far|long|much|many|few)\b)|well(?! (?:done|over|under)\b)|and|but|oh|"
    r"alright|you know|I mean)\b(?!-\w)[ ,]*)+",
    re.IGNORECASE,
)


def tidy(text: str, speaker: str = "") -> str:
    """Without its dateline and citations. A speaker's sentence loses its fillers and gains their name."""
    if not speaker:
        return _CITATION.sub("", _DATELINE.sub("", text)) or text
    spoken = " ".join(_FILLER.sub("", _SOUND.sub("", text[label_length(text, speaker) :])).split())
    spoken = _SPOKEN_OPENING.sub("", _STUTTER.sub(_said_once, spoken).lstrip(", "))
    return f"{speaker}: {capitalised(close_up(spoken))}"


def without_connective(text: str) -> str:
    return capitalised(_CONNECTIVE.sub("", text))


def close_up(text: str) -> str:
    return _SPACE_BEFORE_PUNCTUATION.sub("", " ".join(text.split()))


def capitalised(text: str) -> str:
    first = text.partition(" ")[0]
    return text[:1].upper() + text[1:] if first.islower() else text  # "iPhone" stays


def uncapitalised(text: str, source: str) -> str:
    """Its first word in lower case, if the source has it so. Otherwise it may be a name."""
    first = text.partition(" ")[0]
    is_ordinary = first.istitle() and re.search(rf"\b{re.escape(first.lower())}(?!\w)", source)
    return text[0].lower() + text[1:] if is_ordinary else text


def _said_once(repeated: re.Match[str]) -> str:
    """Collapse a repetition, unless it is a number such as "twenty twenty" or "oh oh seven"."""
    first = repeated[1].split()[0].lower()
    is_number = first == "oh" or any(not one.is_ordinal for one in numbers_in(first))
    return repeated[0] if is_number else repeated[1]
