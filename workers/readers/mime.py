"""MIME, in which e-mails and single-file web pages are saved."""

import re
from email import message_from_bytes, policy
from email.message import EmailMessage
from typing import cast

from workers.readers.decoding import decode_bytes, marked_encoding

# The `mailbox` module would also split at a paragraph that opens with "From", and lose that line.
_MAILBOX_DIVIDER = re.compile(rb"(?m)^From (?:\S+ +\w{3},? [\w ]+ \d\d?:\d\d.*|-? *)\n(?=[\w-]+:)")


def messages_in(content: bytes) -> list[EmailMessage]:
    """The one message of a file, or all of those in a mailbox."""
    if mark := marked_encoding(content):
        content = content.decode(mark, "surrogateescape" if mark == "utf-8-sig" else "replace").encode(
            errors="surrogateescape"
        )
    content = re.sub(rb"\r+\n?", b"\n", content.lstrip())
    if re.search(rb"(?im)^content-transfer-encoding: *quoted-printable", content):
        # RFC 2045 allows padding after a soft line break, which the standard library does not expect.
        content = re.sub(rb"(?m)=[ \t]+$", b"=", content)
    sources = [content]
    if _MAILBOX_DIVIDER.match(content):
        sources = [re.sub(rb"(?m)^>(?=>*From )", b"", one) for one in _MAILBOX_DIVIDER.split(content)[1:]]
    messages = [message_from_bytes(source, policy=policy.default) for source in sources]
    for part in (part for message in messages for part in message.walk()):
        if transfer := part.get("content-transfer-encoding", ""):
            # The standard library would not decode "base64 ", with its space.
            part.replace_header("content-transfer-encoding", transfer := transfer.strip().lower())
        if mark and part.get_content_charset() and transfer not in ("base64", "quoted-printable"):
            part.set_param("charset", "utf-8")  # an editor saved it anew, and left the header as it was
    return messages


def bytes_of(part: EmailMessage) -> bytes:
    return cast(bytes | None, part.get_payload(decode=True)) or b""


def text_of(part: EmailMessage) -> str:
    return decode_bytes(bytes_of(part), part.get_content_charset())
