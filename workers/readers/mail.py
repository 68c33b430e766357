"""A saved e-mail or mailbox: its subject, and each message in it once, the earliest first."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from datetime import datetime
from email.message import EmailMessage
from itertools import groupby
from pathlib import Path
from typing import cast

from lxml.html import HtmlElement, builder

from summaries.core import limits
from summaries.core.document import BlockKind
from summaries.core.errors import InputError
from summaries.core.formats import MAIL_ENDINGS, ending_of
from workers.engine.text.clean import normalise
from workers.engine.text.draft import Draft, DraftBlock
from workers.readers.attachments import hand_over
from workers.readers.containers import COMPOUND_FILE
from workers.readers.html_blocks import draft_from_tree, parse_html
from workers.readers.mail_lines import (
    MailLine,
    Message,
    mail_line,
    sender_name,
    split_messages,
    without_signature,
)
from workers.readers.mime import bytes_of, messages_in, text_of
from workers.readers.outlook_storage import mail_from_outlook
from workers.readers.plain import draft_from_text

_QUOTING_SUBJECT = re.compile(r"(?<!\w)(?:fwd?|wg|tr|rv|转发|re|aw|sv|回复|答复)\s*[:：]", re.IGNORECASE)
_QUOTES = "//blockquote[@type='cite' or contains(@class, 'gmail_quote')]"
_OPENS_QUOTE, _CLOSES_QUOTE = "\ufdd1", "\ufdd2"  # no text holds these
_SIGNATURE_NOTE = "The signature was left out."
_SIGNATURES = "//*[@class='gmail_signature' or @class='moz-signature' or @id='Signature']"
_SEALS = ("pgp-signature", "pkcs7-signature", "x-pkcs7-signature")
_ENCRYPTED_TYPES = ("encrypted", "pkcs7-mime", "x-pkcs7-mime", "x-microsoft-rpmsg-message")
_ENCRYPTED_NAME = re.compile(r"smime\.p7m|message(?:_v\d+)?\.rpmsg", re.IGNORECASE)
_PGP_MESSAGE = re.compile(r"(?ms)^(?:<[^<>]*>)*-----BEGIN PGP MESSAGE-----.*?(?:-END PGP MESSAGE-----|\Z)")
_ENCRYPTED_NOTE = "An encrypted or sealed message was not read."
_SHORTEST_DISTINCT = 30  # characters
_MAX_SIGNATURE_CHARACTERS = 400  # a longer one is probably the message, typed into the signature


def read(path: Path) -> Draft:
    return draft_from_mails(_mails_in(path.read_bytes()))


def draft_from_mails(mails: list[EmailMessage]) -> Draft:
    if all(map(_sent, mails)):
        mails = sorted(mails, key=_timestamp)
    draft, unread = Draft([], title=str(mails[0].get("subject", ""))), list[str]()
    distinct: dict[str, tuple[str, Message, list[DraftBlock]]] = {}
    for mail in mails:
        subject = _QUOTING_SUBJECT.sub("", str(mail.get("subject", ""))).strip()
        # One bad message must not cost the rest of a mailbox.
        with _noting_failure(subject, draft.notes) if len(mails) > 1 else nullcontext():
            for message in _messages(mail, draft.notes, unread):
                lines = without_signature(message.lines)
                draft.notes += [_SIGNATURE_NOTE] * (len(lines) < len(message.lines))
                if key := "".join("".join(line.text for line in lines).split()):
                    if len(key) <= _SHORTEST_DISTINCT:
                        # "Yes." from two people is two messages, and so is "Yes." written twice.
                        key = f"{message.sender} {key}"
                        key += f" {len(distinct)}" * (message.is_own and key in distinct)
                    distinct.setdefault(key, (subject, message, _blocks(lines)))
    if not distinct and _ENCRYPTED_NOTE in draft.notes:
        raise InputError("The e-mail is encrypted or sealed. Open it in a mail program and paste its text.")
    draft.blocks = list(_under_headings(list(distinct.values())))
    if unread:
        draft.notes.append(f"Attachments were not read: {', '.join(dict.fromkeys(unread))}.")
    if not any(character.isalnum() for block in draft.blocks for character in block.text):
        raise InputError(" ".join(["The e-mail has no text of its own.", *draft.notes]))
    return draft


def _mails_in(content: bytes) -> list[EmailMessage]:
    if content.startswith(COMPOUND_FILE):
        return [mail_from_outlook(content)]
    mails = messages_in(content)
    if not any(name in mail for mail in mails for name in ("from", "to", "subject", "content-type")):
        raise InputError("The file has no e-mail headers. If it is plain text, rename it to end in .txt.")
    return mails


@contextmanager
def _noting_failure(name: str, notes: list[str]) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        notes.append(f"The message “{name}” was not read. {error}")


def _under_headings(messages: list[tuple[str, Message, list[DraftBlock]]]) -> Iterator[DraftBlock]:
    has_one_subject = len({subject for subject, _, _ in messages}) == 1
    for subject, run in groupby(messages, lambda one: one[0]):
        if not has_one_subject:
            yield DraftBlock(f"Subject: {subject or 'none'}", BlockKind.HEADING, 1)
        for _, message, blocks in run:
            if len(messages) > 1:
                date = f" ({message.date})" if message.date else ""
                heading = f"From: {message.sender or 'an earlier message'}{date}"
                yield DraftBlock(heading, BlockKind.HEADING, 1 if has_one_subject else 2)
            yield from blocks


def _messages(mail: EmailMessage, notes: list[str], unread: list[str], depth: int = 0) -> list[Message]:
    """The earliest first. Quoted dates are in unknown time zones, so the order is that of the quoting."""
    if depth > limits.MAX_MAIL_DEPTH:
        raise InputError(f"It is attached more than the limit of {limits.MAX_MAIL_DEPTH} messages deep.")
    parts = list(_parts(mail))
    if any(map(_is_encrypted, parts)):  # any text beside it only says how to open it
        notes.append(_ENCRYPTED_NOTE)
        return []
    lines: list[MailLine] = []
    attached: list[EmailMessage] = []
    for part in parts:
        kind = part.get_content_type()
        name = " ".join((part.get_filename() or kind).split())
        if kind == "message/rfc822":
            attached.append(cast(EmailMessage, part.get_payload(0)))
        elif kind in ("text/plain", "text/html") and not (part.is_attachment() or part.get_filename()):
            text, encrypted = _PGP_MESSAGE.subn("", normalise(text_of(part)))
            notes += [_ENCRYPTED_NOTE] * encrypted
            lines += _html_lines(text, notes) if kind == "text/html" else _plain_lines(text, part)
            lines.append(MailLine("", 0))
        elif ending_of(name) in MAIL_ENDINGS:  # read here, so that no attachment's document brings more
            with _noting_failure(name, notes):
                attached += _mails_in(bytes_of(part))
        elif part.get_content_subtype() in _SEALS:
            continue
        elif _is_decoration(part) or not hand_over(name if part.get_filename() else "", kind, bytes_of(part)):
            unread.append(name)
    quotes_others = "in-reply-to" in mail or bool(_QUOTING_SUBJECT.search(str(mail.get("subject", ""))))
    messages = split_messages(lines, quotes_others)
    for own in (message for message in messages if message.is_own):
        own.sender = sender_name(str(mail.get("from", ""))) or "the sender"
        own.date = f"{sent.day} {sent:%B %Y, %H:%M}" if (sent := _sent(mail)) else ""
    earlier: list[Message] = []
    for inner in sorted(attached, key=_timestamp):
        with _noting_failure(str(inner.get("subject", "")), notes):
            earlier += _messages(inner, notes, unread, depth + 1)
    return earlier + messages


def _is_encrypted(part: EmailMessage) -> bool:
    name = part.get_filename()
    return bool(_ENCRYPTED_NAME.fullmatch(name)) if name else part.get_content_subtype() in _ENCRYPTED_TYPES


def _is_decoration(part: EmailMessage) -> bool:
    """A picture that the text shows is mostly a logo."""
    return part.get_content_maintype() == "image" and "content-id" in part and not part.is_attachment()


def _timestamp(mail: EmailMessage) -> float:
    return sent.timestamp() if (sent := _sent(mail)) else 0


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
    if part.get_content_maintype() != "multipart" or _is_encrypted(part):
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


def _plain_lines(text: str, part: EmailMessage) -> list[MailLine]:
    lines = text.split("\n")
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


def _html_lines(markup: str, notes: list[str]) -> Iterator[MailLine]:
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

    draft, depth = draft_from_tree(parse_html(markup), prepare=prepare), 0
    notes += draft.notes
    for block in draft.blocks:
        depth = max(depth + block.text.count(_OPENS_QUOTE) - block.text.count(_CLOSES_QUOTE), 0)
        block.text = block.text.replace(_OPENS_QUOTE, "").replace(_CLOSES_QUOTE, "")
        yield from (mail_line(line, depth, block) for line in [*block.text.split("\n"), ""])
