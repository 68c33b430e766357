"""A saved e-mail: its subject, and each message in it once, the earliest first."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from email import message_from_bytes, policy
from email.message import EmailMessage
from itertools import groupby
from pathlib import Path
from typing import cast

from lxml.html import HtmlElement, builder

from summaries.core.document import BlockKind
from summaries.core.errors import InputError
from workers.engine.text.clean import normalise
from workers.engine.text.draft import Draft, DraftBlock
from workers.readers.decoding import decode_bytes, without_byte_order_mark
from workers.readers.html_blocks import draft_from_tree, parse_html
from workers.readers.mail_lines import (
    MailLine,
    Message,
    mail_line,
    sender_name,
    split_messages,
    without_signature,
)
from workers.readers.plain import draft_from_text

_QUOTING_SUBJECT = re.compile(r"(?<!\w)(?:fwd?|wg|tr|rv|转发|re|aw|sv|回复|答复)\s*[:：]", re.IGNORECASE)
_QUOTES = "//blockquote[@type='cite' or contains(@class, 'gmail_quote')]"
_OPENS_QUOTE, _CLOSES_QUOTE = "\ufdd1", "\ufdd2"  # no text holds these
_SIGNATURE_NOTE = "The signature was left out."
_SIGNATURES = "//*[@class='gmail_signature' or @class='moz-signature' or @id='Signature']"
_SEALS = ("pgp-signature", "pkcs7-signature", "x-pkcs7-signature")
_SHORTEST_DISTINCT = 30  # characters
_MAX_SIGNATURE_CHARACTERS = 400  # a longer one is probably the message, typed into the signature


def read(path: Path) -> Draft:
    content = re.sub(rb"\r+\n?", b"\n", without_byte_order_mark(path.read_bytes()).lstrip())
    if re.search(rb"(?im)^content-transfer-encoding: *quoted-printable", content):
        # RFC 2045 allows padding after a soft line break, which the standard library does not expect.
        content = re.sub(rb"(?m)=[ \t]+$", b"=", content)
    message = message_from_bytes(content, policy=policy.default)
    if not any(name in message for name in ("from", "to", "subject", "content-type")):
        raise InputError("The file has no e-mail headers. If it is plain text, rename it to end in .txt.")
    return draft_from_mail(message)


def draft_from_mail(mail: EmailMessage) -> Draft:
    draft, attachments = Draft([], title=str(mail.get("subject", ""))), list[str]()
    distinct: dict[str, tuple[Message, list[DraftBlock]]] = {}
    for message in _messages(mail, draft.notes, attachments):
        lines = without_signature(message.lines)
        draft.notes += [_SIGNATURE_NOTE] * (len(lines) < len(message.lines))
        if words := "".join("".join(line.text for line in lines).split()):
            # "Yes." from two people is two messages.
            key = (
                words
                if len(words) > _SHORTEST_DISTINCT
                else f"{len(distinct) * message.is_own} {message.sender} {words}"
            )
            distinct.setdefault(key, (message, _blocks(lines)))
    for message, blocks in distinct.values():
        if len(distinct) > 1:
            heading = f"From: {message.sender or 'an earlier message'}" + f" ({message.date})" * bool(
                message.date
            )
            draft.blocks.append(DraftBlock(heading, BlockKind.HEADING, 1))
        draft.blocks += blocks
    if attachments:
        draft.notes.append(f"Attachments were not read: {', '.join(attachments)}.")
    return draft


def _messages(mail: EmailMessage, notes: list[str], attachments: list[str]) -> list[Message]:
    """The earliest first. Quoted dates are in unknown time zones, so the order is that of the quoting."""
    lines: list[MailLine] = []
    attached: list[EmailMessage] = []
    for part in _parts(mail):
        kind = part.get_content_type()
        if kind == "message/rfc822":
            attached.append(cast(EmailMessage, part.get_payload(0)))
        elif kind in ("text/plain", "text/html") and not (part.is_attachment() or part.get_filename()):
            lines += _html_lines(part, notes) if kind == "text/html" else _plain_lines(part)
            lines.append(MailLine("", 0))
        elif part.get_content_subtype() not in _SEALS:
            attachments.append(" ".join((part.get_filename() or kind).split()))
    quotes_others = "in-reply-to" in mail or bool(_QUOTING_SUBJECT.search(str(mail.get("subject", ""))))
    messages = split_messages(lines, quotes_others)
    for own in (message for message in messages if message.is_own):
        own.sender = sender_name(str(mail.get("from", ""))) or "the sender"
        own.date = f"{sent.day} {sent:%B %Y, %H:%M}" if (sent := _sent(mail)) else ""
    attached.sort(key=lambda inner: sent.timestamp() if (sent := _sent(inner)) else 0)
    earlier = [message for inner in attached for message in _messages(inner, notes, attachments)]
    return earlier + messages


def _sent(mail: EmailMessage) -> datetime | None:
    return getattr(mail.get("date"), "datetime", None)


def _blocks(lines: list[MailLine]) -> list[DraftBlock]:
    blocks: list[DraftBlock] = []
    for _, run in groupby(lines, lambda line: id(line.block)):
        own = list(run)
        text = "\n".join(line.text for line in own)
        blocks += [replace(own[0].block, text=text)] if own[0].block else draft_from_text(text).blocks
    return blocks


def _parts(part: EmailMessage) -> Iterator[EmailMessage]:
    if part.get_content_subtype() in ("encrypted", "pkcs7-mime", "x-pkcs7-mime"):
        raise InputError("The e-mail is encrypted or sealed. Open it in a mail program and paste its text.")
    if part.get_content_maintype() != "multipart":
        yield part
        return
    if not part.is_multipart():
        raise InputError("The e-mail is damaged: its parts cannot be found.")
    children = cast(list[EmailMessage], part.get_payload())
    if part.get_content_subtype() == "alternative":
        # The last is the fullest. The plain one may say no more than "view this in a browser".
        children = [child for child in children if child.get_body(("html", "plain")) is not None][-1:]
    for child in children:
        yield from _parts(child)


def _text(part: EmailMessage) -> str:
    if transfer := part.get("content-transfer-encoding"):
        # The standard library would not decode "base64 ", with its space.
        part.replace_header("content-transfer-encoding", transfer.strip())
    return normalise(decode_bytes(cast(bytes, part.get_payload(decode=True)), part.get_content_charset()))


def _plain_lines(part: EmailMessage) -> list[MailLine]:
    lines = _text(part).split("\n")
    if str(part.get_param("format")).lower() == "flowed":
        lines = list(_unflow(lines, deletes_space=str(part.get_param("delsp")).lower() == "yes"))
    return list(map(mail_line, lines))


def _unflow(lines: list[str], deletes_space: bool) -> Iterator[str]:
    """RFC 3676: a line that ends in a space goes on in the next of the same quote depth."""
    pieces: list[str] = []
    open_depth = 0
    for line in [*lines, ""]:
        depth = len(line) - len(line.lstrip(">"))
        text = line[depth:].removeprefix(" ")
        if pieces and (depth != open_depth or text in ("", "-- ")):
            yield ">" * open_depth + "".join(pieces)
            pieces = []
        flows = text.endswith(" ") and text != "-- "
        pieces.append(text[:-1] if flows and deletes_space else text)
        open_depth = depth
        if not flows:
            yield ">" * depth + "".join(pieces)
            pieces = []


def _html_lines(part: EmailMessage, notes: list[str]) -> Iterator[MailLine]:
    def prepare(root: HtmlElement) -> None:
        # A line end in HTML source is only a space, and would hide the ones that <br> makes.
        for text in root.xpath("//text()[contains(., '\n')][not(ancestor::pre)]"):
            setattr(text.getparent(), "tail" if text.is_tail else "text", text.replace("\n", " "))
        for signature in root.xpath(_SIGNATURES):
            if len(signature.text_content()) < _MAX_SIGNATURE_CHARACTERS:
                signature.clear(keep_tail=True)
                notes.append(_SIGNATURE_NOTE)
        for quote in root.xpath(_QUOTES):
            quote.addprevious(builder.DIV(_OPENS_QUOTE))
            quote.append(builder.DIV(_CLOSES_QUOTE))

    draft, depth = draft_from_tree(parse_html(_text(part)), prepare=prepare), 0
    notes += draft.notes
    for block in draft.blocks:
        depth = max(depth + block.text.count(_OPENS_QUOTE) - block.text.count(_CLOSES_QUOTE), 0)
        block.text = block.text.replace(_OPENS_QUOTE, "").replace(_CLOSES_QUOTE, "")
        yield from (mail_line(line, depth, block) for line in [*block.text.split("\n"), ""])
