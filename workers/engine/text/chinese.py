"""Chinese words and their parts of speech. Segmentation is jieba's."""

import re
import warnings
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from summaries.core.text.lang import zh
from summaries.core.words import UNSPACED

_LONGEST_RUN = 200  # jieba's guesser of unknown words takes the square of a run's length
_COMMON_VERB = 3_000  # uses in jieba's 60 million words. Rarer verbs are often parts of terms: 履约保证金
_LETTER = rf"[^\W_{UNSPACED}]"
_PIECE = re.compile(
    rf"(?P<title>《[^《》]{{2,30}}》)|(?P<number>\d+(?:[.,:]\d+)*+[%％]?(?!{_LETTER}))"
    rf"|(?:https?://|www\.)[!-~]+|(?P<name>{_LETTER}+(?:[-.&]{_LETTER}+)*)|(?P<han>[{UNSPACED}]+)|\S"
)
_BARE_NUMBER = re.compile(rf"第?[\d.,{zh.NUMERALS}]*[余多]?")
_LABEL = re.compile(rf"第[\d{zh.NUMERALS}]+.?|[\d{zh.NUMERALS}]+[号號期]|[\d{zh.NUMERALS}]+")
_MODAL = re.compile(zh.MODALS)

# Tags of our own, beside jieba's.
MARK = "w"
LABEL = "#"  # a number that may be part of a name, as in 第一医院 or 波音737
GUESSED = "nw"  # not in the dictionary: a name, or else two words run together
ACTING_VERB = "verb"  # one that is surely its clause's verb, and not part of a term


class Segment(NamedTuple):
    text: str
    start: int
    end: int
    tag: str

    @property
    def is_noun(self) -> bool:
        return self.tag.startswith(("n", "vn", "an", "j", "l"))

    @property
    def is_verb(self) -> bool:
        return self.tag.startswith("v") and self.tag != "vn"


def segment(run: str) -> Iterator[str]:
    """The words of a run of Han characters. Joined, they give it back."""
    for start in range(0, len(run), _LONGEST_RUN):
        yield from _tokenizer().cut(run[start : start + _LONGEST_RUN])


def is_stop(word: str) -> bool:
    """A single character is nearly always a particle, a measure word or too vague to be a topic."""
    return len(word) == 1 or word in zh.STOP_WORDS or zh.STOP_CHARACTERS.issuperset(word)


def part_of_speech(word: str) -> str:
    """The word's usual tag in jieba's dictionary, such as "v" or "ns". Empty for an unknown word."""
    return _tags().get(word, "")


def parts_of(text: str) -> list[Segment]:
    """The words and marks, with numbers made whole and tags that heed the neighbours.

    The scorers were fitted on the plain cuts of `segment`, so only rules about wording use these.
    """
    parts: list[Segment] = []
    for part in _pieces(text):
        last = parts[-1] if parts else None
        if last and (tag := _joined_tag(last, part)):
            parts[-1] = Segment(text[last.start : part.end], last.start, part.end, tag)
        else:
            parts.append(part)
    edge = Segment("", 0, 0, MARK)
    return [
        part._replace(tag=_in_context(before, part, after))
        for before, part, after in zip([edge, *parts], parts, [*parts[1:], edge], strict=False)
    ]


def _pieces(text: str) -> Iterator[Segment]:
    for found in _PIECE.finditer(text):
        if found.lastgroup != "han":
            tag = {"title": "nz", "name": "nz", "number": "m"}.get(found.lastgroup or "", MARK)
            yield Segment(found[0], *found.span(), tag)
            continue
        start = found.start()
        for guess in segment(found[0]):
            for word in _unglued(guess):
                is_number = _BARE_NUMBER.fullmatch(word) and word not in "余多"
                tag = "m" if is_number else zh.TAG_CORRECTIONS.get(word, part_of_speech(word))
                is_guess = not tag or (word != guess and tag.startswith("n"))
                yield Segment(word, start, start + len(word), GUESSED if is_guess else tag)
                start += len(word)


def _unglued(word: str) -> list[str]:
    if len(word) > 1 and not part_of_speech(word):
        if word[0] in zh.NEVER_IN_NAMES:
            return [word[0], *_unglued(word[1:])]
        if word[-1] in zh.NEVER_IN_NAMES:
            return [*_unglued(word[:-1]), word[-1]]
    return [word]


def _joined_tag(last: Segment, part: Segment) -> str:
    """The tag of a number together with its rest, its unit or what it names. Empty if the two stay apart."""
    if last.tag != "m":
        return ""
    if not _BARE_NUMBER.fullmatch(last.text):
        return "m" if part.tag == "q" else ""
    if part.tag.startswith(("m", "q", "t")):
        return "t" if part.tag == "t" else "m"
    return "nz" if part.is_noun and part.text[0] in f"{zh.NUMERALS}号號" else ""


def _in_context(before: Segment, part: Segment, after: Segment) -> str:
    if part.text in zh.PREFIXES:
        return "d"
    if part.tag == "m":
        if len(part.text) == 1 and not _BARE_NUMBER.fullmatch(part.text):
            return "q"  # a measure word with no number is something else, as in a name
        return LABEL if _LABEL.fullmatch(part.text.replace(" ", "")) else "m"
    if _MODAL.fullmatch(part.text) or (after.text in ("了", "着") and part.tag != MARK):
        return ACTING_VERB
    if before.text not in zh.PREFIXES:
        if part.tag.startswith("v") and _MODAL.fullmatch(before.text):
            return ACTING_VERB
        if part.tag == "vn" and before.tag == "d" and is_stop(before.text):
            return ACTING_VERB
    if zh.ENDS_IN_SAYING.fullmatch(part.text) and before.text != "的":
        return ACTING_VERB if part.is_verb or after.text in ("，", ",", "：") else "v"
    if part.is_verb and len(part.text) > 1 and before.text == "的":
        return "vn"
    if part.is_verb and _tokenizer().FREQ.get(part.text, 0) >= _COMMON_VERB:
        is_suffix = len(part.text) == 1 and part.text not in zh.SHORT_VERBS
        return "v" if is_suffix else ACTING_VERB
    return part.tag


@cache
def _tokenizer() -> Any:
    with warnings.catch_warnings(action="ignore"):  # its patterns and imports are dated
        import jieba

    # Left to itself, jieba logs, and unmarshals a cache from the temp folder, where anyone could plant one.
    tokenizer = jieba.Tokenizer()
    tokenizer.FREQ, tokenizer.total = tokenizer.gen_pfdict(tokenizer.get_dict_file())
    tokenizer.initialized = True
    return tokenizer


@cache
def _tags() -> dict[str, str]:
    with _tokenizer().get_dict_file() as dictionary:
        return {word: tag for word, _, tag in (line.decode().split() for line in dictionary)}
