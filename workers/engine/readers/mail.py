"""A saved e-mail: its subject, and what the sender wrote or forwarded."""

import re
from collections.abc import Iterator
from dataclasses import replace
from email import message_from_bytes, policy
from email.message import EmailMessage
from itertools import islice
from pathlib import Path
from typing import cast

from lxml import html

from summaries.core.document import BlockKind
from summaries.core.errors import InputError
from workers.engine.readers.decoding import decode_bytes, without_byte_order_mark
from workers.engine.readers.html_blocks import draft_from_html
from workers.engine.readers.mail_lines import SIGNATURE_NOTE, own_lines
from workers.engine.readers.plain import draft_from_text
from workers.engine.text.clean import normalise
from workers.engine.text.draft import Draft, DraftBlock

_FORWARD_SUBJECT = re.compile(r"\s*(?:\[[^\]]*\]\s*)?(?:fwd?|wg|tr|rv|转发)\s*[:：]", re.IGNORECASE)
_REPLY_SUBJECT = re.compile(r"\s*(?:\[[^\]]*\]\s*)?(?:re|aw|sv|回复|答复)\s*[:：]", re.IGNORECASE)
_QUOTES = "//blockquote[@type='cite' or contains(@class, 'gmail_quote')] | //*[@class='yahoo_quoted']"
_SIGNATURES = "//*[@class='gmail_signature' or @class='moz-signature' or @id='Signature']"
_SEALS = ("pgp-signature", "pkcs7-signature", "x-pkcs7-signature")
_MAX_SIGNATURE_CHARACTERS = 400  # a longer one is probably the message, typed into the signature


def read(path: Path) -> Draft:
    content = re.sub(rb"\r+\n?", b"\n", without_byte_order_mark(path.read_bytes()).lstrip())
    if re.search(rb"(?im)^content-transfer-encoding: *quoted-printable", content):
        # RFC 2045 allows padding after a soft line break, which the standard library does not expect.
        content = re.sub(rb"(?m)=[ \t]+$", b"=", content)
    message = message_from_bytes(content, policy=policy.default)
    if not any(name in message for name in ("from", "to", "subject", "content-type")):
        raise InputError("The file has no e-mail headers. If it is plain text, rename it to end in .txt.")
    draft, attachments = Draft([], title=str(message.get("subject", ""))), list[str]()
    _add_message(message, draft, attachments)
    draft.notes = list(dict.fromkeys(draft.notes))
    if attachments:
        draft.notes.append(f"Attachments were not read: {', '.join(attachments)}.")
    return draft


def _add_message(message: EmailMessage, draft: Draft, attachments: list[str]) -> None:
    subject = str(message.get("subject", ""))
    is_forward = bool(_FORWARD_SUBJECT.match(subject))
    is_reply = not is_forward and ("in-reply-to" in message or bool(_REPLY_SUBJECT.match(subject)))
    for part in _parts(message):
        kind = part.get_content_type()
        if kind == "message/rfc822":
            inner = cast(EmailMessage, part.get_payload(0))
            draft.blocks.append(DraftBlock(str(inner.get("subject", "")), BlockKind.HEADING))
            _add_message(inner, draft, attachments)
        elif kind in ("text/plain", "text/html") and not (part.is_attachment() or part.get_filename()):
            body = (_html_body if kind == "text/html" else _plain_body)(part, is_reply)
            draft.blocks += body.blocks
            draft.notes += body.notes
        elif part.get_content_subtype() not in _SEALS:
            attachments.append(" ".join((part.get_filename() or kind).split()))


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


def _plain_body(part: EmailMessage, is_reply: bool) -> Draft:
    lines = _text(part).split("\n")
    if str(part.get_param("format")).lower() == "flowed":
        lines = list(_unflow(lines, deletes_space=str(part.get_param("delsp")).lower() == "yes"))
    kept, notes = own_lines(lines, is_reply)
    draft = draft_from_text("\n".join(kept))
    draft.notes += notes
    return draft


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


def _html_body(part: EmailMessage, is_reply: bool) -> Draft:
    markup = re.sub(r"(?i)</(?:body|html)\s*>", "", _text(part))
    parser = html.HTMLParser(encoding="utf-8", huge_tree=True)
    # A line end in HTML source is only a space, and would hide the ones that <br> makes.
    root = html.document_fromstring(f"<body>{markup}".replace("\n", " ").encode(), parser)
    quotes = root.xpath(_QUOTES) if is_reply else []
    signatures = [
        one for one in root.xpath(_SIGNATURES) if len(one.text_content()) < _MAX_SIGNATURE_CHARACTERS
    ]
    for element in quotes + signatures:
        element.clear(keep_tail=True)
    for element in quotes:
        element.text = ">"
    draft = draft_from_html(html.tostring(root, encoding="unicode"))
    lines = [line for block in draft.blocks for line in [*block.text.split("\n"), ""]]
    kept, notes = own_lines(lines, is_reply)
    remaining = iter(kept)
    draft.blocks = [
        replace(block, text="\n".join(islice(remaining, block.text.count("\n") + 2)))
        for block in draft.blocks
    ]
    draft.notes += [SIGNATURE_NOTE] * bool(signatures) + notes
    return draft
