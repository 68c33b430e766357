"""Reads a chat model's reply as statements, whether or not it keeps to the form that was asked for."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from summaries.core.words import ends_sentence, with_stop
from workers.engine.backends.interfaces import Beam
from workers.engine.text.sentences import split_sentences
from workers.engine.text.tidy import close_up
from workers.engine.writing.prompts import NOTHING

_LIST_MARK = re.compile(r"^(?:[-*•]|\d{1,2}[.)]) +")
# What a line that stands alone may lose: a lone "3. Mai" is a date, and "- 5 degrees" is below zero.
_LONE_MARK = re.compile(r"^(?:[*•]|\d{1,2}\)|-(?! +[$€£¥]?\d)) +")
_BOLD = re.compile(r"(?<![A-Za-z\d)\]*])\*\*(?=\S)(.+?)(?<=\S)\*\*")  # but not the power in "2**10"
_FRAMING = re.compile(
    r"^(?:Summary|Note(?: \d+)?|Answer|Main point|Final outcome|摘要|总结)[:：] *"
    r"|\b(?:The text (?:states|says|mentions) that|According to the text,) ",
    re.IGNORECASE,
)
_CITATION = re.compile(r" ?\[(\d{1,6}(?: ?[,;–-] ?\d{1,6})*)\]")
_ITEM_END = re.compile(r"[,;](?: and| or)?$")
_BARE_VERDICT = re.compile(r"^(Yes|No)\. +(?=\D)((?:The|An?|It|There|They|Only)\b)?")
_DECLINES = re.compile(
    rf"^\W*(?:{NOTHING}|None\W*$|(?:There is )?no (?:information|mention)\b)|: {NOTHING}\W*$"
    r"|\bthe (?:provided )?(?:text|passage|document) do(?:es)?(?: not|n['’]t) (?:\w+ly )?"
    r"(?:say|state|specify|mention|give|provide|indicate|name|contain)\b"
    r"|\bnot (?:\w+ly )?(?:\w+ in the (?:provided )?text\b|(?:stated|specified|mentioned)\W*$)",
    re.IGNORECASE,
)
_VERDICT = re.compile(r"^\W*(\d{1,4})\W+(yes(?=\W*$)|no\b(?! \w))", re.IGNORECASE | re.MULTILINE)
_DESCRIBES_THE_TEXT = re.compile(
    r"^(?:The|This) (?:text|document|passage|summary|excerpt) (?:discusses|describes|outlines|is about)\b"
    r"|^Here (?:is|are)\b|^This is (?:mentioned|stated)\b"
)


class ReplySentence(NamedTuple):
    text: str
    heading: str = ""
    numbers: tuple[int, ...] = ()  # of the sentences that it cites
    opens_line: bool = False
    lead_in: str = ""  # the line that opens its list

    @property
    def declines(self) -> bool:
        """It says that the text has nothing on the matter."""
        return bool(_DECLINES.search(self.text))


def statements_in(reply: Beam, language: str, headings: Sequence[str] = ()) -> list[ReplySentence]:
    lines = _lines(reply.text)
    statements: list[ReplySentence] = []
    heading = lead_in = ""
    # Items would run together without stops. In prose, a missing stop means an unfinished sentence.
    add_stop = len(lines) > 1 or not reply.cut_off
    follows_item = False
    for line, is_item in lines:
        if follows_item and not is_item:
            lead_in = ""
        follows_item = is_item
        for name in headings:
            if found := re.match(
                rf"[#\[ ]*(?:\d+\. )?{re.escape(name)}\]? *(?:[:：] *|$)", line, re.IGNORECASE
            ):
                heading, line, lead_in = name, line[found.end() :], ""
                break
        if line.startswith("#"):
            heading, line = "", ""
        own = list(_sentences(line, language, add_stop)) if line else []
        opens_list = _CITATION.sub("", line).endswith((":", "："))
        for place, (text, numbers) in enumerate(own[:-1] if opens_list else own):
            statements.append(ReplySentence(text, heading, numbers, place == 0, "" if place else lead_in))
        if opens_list and own:
            lead_in = own[-1][0].rstrip(".。")
    if reply.cut_off and (len(lines) > 1 or ends_sentence(reply.text)):
        statements = statements[:-1]
    return [one for one in statements if not _DESCRIBES_THE_TEXT.search(one.text)]


def verdicts_in(reply: Beam) -> dict[int, bool]:
    """By the number of the statement. A line that is no verdict gives no opinion."""
    return {int(number): word.lower() == "yes" for number, word in _VERDICT.findall(reply.text)}


def plain_text(reply: Beam) -> str:
    """Without headings, a lead-in and list marks."""
    lines = [
        line for line, _ in _lines(reply.text) if not (line.startswith("#") or line.endswith((":", "：")))
    ]
    return " ".join(map(with_stop, lines) if len(lines) > 1 else lines)


def _lines(reply: str) -> list[tuple[str, bool]]:
    """Each without its list mark, and whether it had one."""
    lines = [_BOLD.sub(r"\1", line).strip() for line in reply.splitlines()]
    mark = _LIST_MARK if sum(bool(_LIST_MARK.match(line)) for line in lines) > 1 else _LONE_MARK
    cleaned = ((_FRAMING.sub("", mark.sub("", line)), bool(mark.match(line))) for line in lines)
    return [(line, is_item) for line, is_item in cleaned if line]


def _sentences(line: str, language: str, add_stop: bool) -> Iterator[tuple[str, tuple[int, ...]]]:
    """Each with the numbers in it, or just after its stop."""
    pieces = _CITATION.split(_BARE_VERDICT.sub(lambda found: f"{found[1]}, {(found[2] or '').lower()}", line))
    text, cited = pieces[0], []
    for numbers, following in zip(pieces[1::2], pieces[2::2], strict=True):
        cited.append((len(text), numbers))
        text += following
    for start, end in split_sentences(text, language):
        own = " ".join(numbers for place, numbers in cited if start < place <= end)
        sentence = close_up(text[start:end])
        if add_stop:
            sentence = with_stop(_ITEM_END.sub("", sentence))
        if ends_sentence(sentence):
            yield sentence, tuple(map(int, re.findall(r"\d+", own)))
