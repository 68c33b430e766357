"""Takes the body of an e-mail apart into its messages, without signatures and copied headers."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from summaries.core.speakers import HEADER_FIELD
from summaries.core.words import count_words, is_finished
from workers.engine.text.draft import DraftBlock
from workers.engine.text.headings import SIGN_OFF

_QUOTE_MARKS = re.compile(r"(?: ?>(?![\d=]))+ ?")
_ATTRIBUTION = re.compile(
    r"(?:(?:(?:On|Le|El|Am) |在 ?)"
    r"(?P<date>.*(?:\d{4}|\d:\d\d)(?: ?[AaPp]\.?[Mm]\b\.?)?(?: [A-Z]{2,4}T\b)?|.*(?=,))[,，]? ?)?"
    r"(?:schrieb (?P<late>.+?)|(?P<sender>.+?),? ?(?:\bwrote|\bwrites|a écrit|escribió|写道)) ?[:：]"
)
_DIVIDER = re.compile(
    r"-+ ?(?:forwarded message|original message|ursprüngliche nachricht|转发的?邮件|原始邮件) ?-+"
    r"|begin forwarded message:|_{10,}",
    re.IGNORECASE,
)
_MAIL_CUE = re.compile(r"@|\b(?:Subject|Sent|Betreff|Objet|Asunto|主题) ?[:：]")
_ADDRESS = re.compile(r"\s*(?:<[^<>]*(?:<[^<>]*>)? ?>|\[mailto:[^\]]*\])")
_DEVICE = re.compile(
    r"Sent from my (?:iP\w+|Samsung|Galaxy|Android|phone)[\w ]{0,25}\.?|Get Outlook for \w+.*"
)
_POSTSCRIPT = re.compile(r"P\.? ?S\b", re.IGNORECASE)
_LONGEST_ATTRIBUTION = 250  # characters
_MAX_HEADER_LINES = 30
_MAX_SIGNATURE_LINES = 12
_MAX_SIGNATURE_LINE_WORDS = 10


class MailLine(NamedTuple):
    text: str
    depth: int  # of quotation
    block: DraftBlock | None = None  # in HTML, the one that it is a line of


@dataclass
class Message:
    sender: str = ""
    date: str = ""
    lines: list[MailLine] = field(default_factory=list)
    is_own: bool = False  # of the e-mail's sender, and not quoted


def mail_line(text: str, depth: int = 0, block: DraftBlock | None = None) -> MailLine:
    marks = _QUOTE_MARKS.match(text)
    return (
        MailLine(text[marks.end() :], depth + marks[0].count(">"), block)
        if marks
        else MailLine(text, depth, block)
    )


def sender_name(stated: str) -> str:
    return (_ADDRESS.sub("", stated).strip(" \"'*,") or stated.strip(" <>"))[:100]


def split_messages(lines: list[MailLine], quotes_others: bool) -> list[Message]:
    """Each message that the writer quotes or forwards, the earliest first, and then their own."""
    messages = [Message(is_own=True)]
    at_depth = {0: messages[0]}
    turns: list[Message] = []  # the same lines, in the order of the page
    index, latest = 0, None
    while index < len(lines):
        line = lines[index]
        if opening := _headers(lines, index, quotes_others) or _attribution(lines, index):
            message, depth, index = opening
            messages.append(message)
            at_depth = {above: one for above, one in at_depth.items() if above < depth} | {depth: message}
            continue
        if line.depth not in at_depth and quotes_others and line.text.strip():
            messages.append(at_depth.setdefault(line.depth, Message()))
        message = at_depth[max(depth for depth in at_depth if depth <= line.depth)]
        if index and lines[index - 1].depth != line.depth:
            message.lines.append(MailLine("", 0))
        message.lines.append(
            line := line._replace(text="") if _DIVIDER.fullmatch(line.text.strip()) else line
        )
        if line.text.strip() and message is not latest:
            turns.append(Message(message.sender, message.date, is_own=message.is_own))
            latest = message
        if turns:
            turns[-1].lines.append(line)
        index += 1
    # Answers between quoted lines mean nothing away from them.
    is_interleaved = any(not before.is_own and turn.is_own for before, turn in pairwise(turns[:-1]))
    return turns if is_interleaved else messages[::-1]


def _headers(lines: list[MailLine], start: int, quotes_others: bool) -> tuple[Message, int, int] | None:
    """The message that a block of copied headers opens, its depth, and the line after the block."""
    message, names, end = Message(), set(), start
    for index, line in enumerate(lines[start : start + _MAX_HEADER_LINES], start):
        header = HEADER_FIELD.match(line.text.strip())
        is_wrapped = index == end > start and (
            "@" in line.text or lines[index - 1].text.rstrip().endswith(";")
        )
        if header and header.start("value") and (name := line.text.strip()[:4]) not in names:
            names.add(name)
            message.sender = sender_name(header["value"]) if header["sender"] else message.sender
            message.date = header["value"] if header["date"] else message.date
        elif not is_wrapped:
            if line.text.strip() or index == start:
                break
            continue
        end = index + 1
    if not message.sender or len(names) < 3:
        return None
    # A journey has "From", "To" and "Date" too.
    copied = "\n".join(line.text for line in lines[max(start - 2, 0) : end])
    is_mail = _DIVIDER.search(copied) or _MAIL_CUE.search(copied) or (quotes_others and lines[start].depth)
    return (message, lines[start].depth, end) if is_mail else None


def _attribution(lines: list[MailLine], start: int) -> tuple[Message, int, int] | None:
    """The same for "On 3 May, Bo wrote:", which may be wrapped."""
    may_wrap = re.match(r"(?:On|Le|El|Am) .*\d", lines[start].text.strip())
    for end in range(start + 1, start + (3 if may_wrap else 2)):
        text = " ".join(" ".join(line.text for line in lines[start:end]).split())
        if len(text) <= _LONGEST_ATTRIBUTION and text.endswith((":", "：")):
            found = _ATTRIBUTION.fullmatch(_ADDRESS.sub("", text))
            depth = next((line.depth for line in lines[end : end + 5] if line.text.strip()), 0)
            is_dated = found and found["date"] and re.search(r"\d:\d\d", found["date"])
            if found and (depth > lines[start].depth or is_dated):
                sender = sender_name(found["sender"] or found["late"])
                return Message(sender, found["date"] or ""), max(depth, lines[start].depth), end
    return None


def without_signature(lines: list[MailLine]) -> list[MailLine]:
    """Drops what follows a "--" line or a sign-off near the end. A postscript is the writer's own text."""
    texts = [line.text for line in lines]
    filled = [index for index, text in enumerate(texts) if text.strip()]
    dropped = {index for index in filled if _DEVICE.fullmatch(texts[index].strip())}
    last = next((at for at, index in enumerate(filled) if _POSTSCRIPT.match(texts[index])), len(filled))
    for at in range(max(last - _MAX_SIGNATURE_LINES, 1), last):
        line, rest = texts[filled[at]], [texts[index].strip() for index in filled[at + 1 : last]]
        is_closing = line.strip() == "--" or (
            SIGN_OFF.fullmatch(line.strip()) and rest and count_words(rest[0]) < 5
        )
        if line in ("-- ", "--\xa0") or (is_closing and not any(map(_is_prose, rest))):
            dropped.update(filled[at:last])
            break
    return [line for index, line in enumerate(lines) if index not in dropped]


def _is_prose(line: str) -> bool:
    words = len(line.split()) if line.isascii() else count_words(line)
    return (
        words > _MAX_SIGNATURE_LINE_WORDS
        or (words > 3 and is_finished(line))
        or line.startswith(("- ", "* "))
    )
