"""Tell what the writer of an e-mail says from quoted replies, signatures and copied headers."""

import re

from summaries.core.words import count_words, is_finished
from workers.engine.text.headings import SIGN_OFF

SIGNATURE_NOTE = "The signature was left out."
_QUOTE_NOTE = "Quoted earlier messages were left out."

_QUOTE_MARKS = re.compile(r"(?: ?>(?![\d=]))+ ?")
_ATTRIBUTION = re.compile(r"(?:\bwrote|\bwrites|a écrit ?|escribió|写道|\bschrieb\b.{0,120})[:：]\s*$")
_FORWARD = re.compile(r"-+ ?(?:forwarded message|转发的?邮件) ?-+|begin forwarded message:", re.IGNORECASE)
_ORIGINAL = re.compile(r"-+ ?(?:original message|ursprüngliche nachricht|原始邮件) ?-+", re.IGNORECASE)
_FROM = re.compile(r"\*?(?:From|Von|De|发件人) ?[:：]")
_HEADER = re.compile(
    r"\*?(?:From|Sent|Date|To|Cc|Reply-To|Subject|Von|Gesendet|An|Betreff|De|Envoyé|À|Objet"
    r"|发件人|发送时间|收件人|抄送|主题) ?[:：]"
)
_DEVICE = re.compile(
    r"Sent from my (?:iP\w+|Samsung|Galaxy|Android|phone)[\w ]{0,25}\.?|Get Outlook for \w+.*"
)
_POSTSCRIPT = re.compile(r"P\.? ?S\b", re.IGNORECASE)
_MAX_SIGNATURE_LINES = 12
_MAX_SIGNATURE_LINE_WORDS = 10


def own_lines(lines: list[str], is_reply: bool) -> tuple[list[str], list[str]]:
    """The lines with quotes and signatures blanked, so that indexes still match, and notes on those."""
    kept = list(lines)
    bare = [_unquoted(line).strip() for line in lines]
    notes: list[str] = []
    starts = [0]  # of the message and of each one forwarded in it
    for index, line in enumerate(lines):
        is_history = _ORIGINAL.fullmatch(bare[index]) or _begins_headers(bare, index)
        if is_reply and _QUOTE_MARKS.match(line):
            kept[index] = ""
            if index and not _QUOTE_MARKS.match(lines[index - 1]):
                _drop_attribution(kept, index)
            notes.append(_QUOTE_NOTE)
        elif is_reply and is_history:
            kept[index:] = [""] * (len(lines) - index)
            notes.append(_QUOTE_NOTE)
            break
        elif is_history or _FORWARD.fullmatch(bare[index]):
            is_reply = False
            starts.append(index)
            kept[index] = ""
        elif len(starts) > 1 and starts[-1] >= index - 2 and _HEADER.match(bare[index]):
            starts.append(index)
            kept[index] = ""
        else:
            kept[index] = _unquoted(line)
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        for index in _signature(kept, start, end):
            kept[index] = ""
            notes.append(SIGNATURE_NOTE)
    return kept, list(dict.fromkeys(notes))


def _unquoted(line: str) -> str:
    return line[marks.end() :] if (marks := _QUOTE_MARKS.match(line)) else line


def _begins_headers(lines: list[str], index: int) -> bool:
    return (
        bool(_FROM.match(lines[index])) and sum(map(bool, map(_HEADER.match, lines[index : index + 7]))) > 2
    )


def _drop_attribution(lines: list[str], quote: int) -> None:
    for index in reversed(range(max(quote - 3, 0), quote)):
        if _ATTRIBUTION.search(lines[index][-200:]):
            is_wrapped = (
                index and not re.search(r"\d", lines[index]) and re.match(r"On .*\d", lines[index - 1])
            )
            for position in range(index - bool(is_wrapped), index + 1):
                lines[position] = ""
        if lines[index].strip():
            return


def _signature(lines: list[str], start: int, end: int) -> list[int]:
    """What follows a "--" line or a sign-off near the end. A postscript is the writer's own text."""
    filled = [index for index in range(start, end) if lines[index].strip()]
    devices = [index for index in filled if _DEVICE.fullmatch(lines[index].strip())]
    last = next((at for at, index in enumerate(filled) if _POSTSCRIPT.match(lines[index])), len(filled))
    for at in range(max(last - _MAX_SIGNATURE_LINES, 1), last):
        line, rest = lines[filled[at]], [lines[index].strip() for index in filled[at + 1 : last]]
        is_closing = line.strip() == "--" or (
            SIGN_OFF.fullmatch(line.strip()) and rest and count_words(rest[0]) < 5
        )
        if line in ("-- ", "--\xa0") or (is_closing and not any(map(_is_prose, rest))):
            return filled[at:last] + devices
    return devices


def _is_prose(line: str) -> bool:
    words = len(line.split()) if line.isascii() else count_words(line)
    return (
        words > _MAX_SIGNATURE_LINE_WORDS
        or (words > 3 and is_finished(line))
        or line.startswith(("- ", "* "))
    )
