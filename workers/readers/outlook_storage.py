"""Turns the properties that Outlook saves into an e-mail."""

import io
import re
from email.message import EmailMessage
from email.parser import HeaderParser

from compressed_rtf import decompress
from olefile import OleFileIO
from oxmsg.domain import constants as ids
from oxmsg.domain.encodings import encoding_from_codepage
from oxmsg.properties import Properties
from oxmsg.storage import Storage

from summaries.core.errors import InputError
from workers.engine.text.clean import as_one_line, normalise
from workers.readers.decoding import decode_bytes
from workers.readers.mime import messages_in
from workers.readers.rtf import html_from_rtf
from workers.readers.rtf_runs import runs, with_pairs_joined

_TOP_HEADER, _INNER_HEADER = 32, 24  # bytes before a message's properties
_RTF_BODY, _SHORT_FILE_NAME, _CONTENT_ID = 0x1009, 0x3704, 0x3712
_ATTACHED_MESSAGE = "__substg1.0_3701000D"
# The code page in which Windows keeps a message, by the one in which it travelled.
_KEPT_IN = {
    20866: 1251, 21866: 1251, 28591: 1252, 28592: 1250, 28595: 1251, 28597: 1253, 28599: 1254, 28605: 1252,
    50220: 932, 50221: 932, 50222: 932, 51932: 932, 51949: 949,
}  # fmt: skip
# In RTF that wraps HTML, the tags are in optional groups, and \htmlrtf switches on what is not HTML.
_WRAPPING = re.compile(rb"\\\\|(\\\*\\htmltag\d*)|\\htmlrtf(?![a-z])(\d?)|(\\plain(?![a-z]) ?)")


def mail_from_outlook(content: bytes) -> EmailMessage:
    try:
        with OleFileIO(io.BytesIO(content)) as file:
            return _mail(Storage.from_ole(file), _TOP_HEADER)
    except (InputError, MemoryError):
        raise
    except Exception as error:  # each library fails in its own ways
        raise InputError("The file is damaged or is not an Outlook message (.msg).") from error


class _Streams:
    """A message's or an attachment's. oxmsg would decode a body in the code page in which it travelled."""

    def __init__(self, storage: Storage, code_page: int) -> None:
        self._streams = {stream.name.upper()[-8:]: stream.bytes_ for stream in storage.streams}
        self._code_page = code_page

    def binary(self, number: int) -> bytes:
        return self._streams.get(f"{number:04X}0102", b"")

    def text(self, number: int) -> str:
        if wide := self._streams.get(f"{number:04X}001F"):
            return normalise(wide.decode("utf-16-le", "replace"))
        return _decode(self._streams.get(f"{number:04X}001E", b""), self._code_page)


def _decode(content: bytes, code_page: int) -> str:
    # Python knows Windows' own code pages by number, and oxmsg gives some of them names that it does not.
    encoding = f"cp{code_page}" if code_page < 10000 else encoding_from_codepage(code_page)
    return normalise(decode_bytes(content.rstrip(b"\0"), encoding)) if content else ""


def _mail(storage: Storage, header_bytes: int) -> EmailMessage:
    properties = Properties(storage, header_bytes)
    sent_in = properties.int_prop_value(ids.PID_INTERNET_CODEPAGE) or 0
    kept_in = properties.int_prop_value(ids.PID_MESSAGE_CODEPAGE) or _KEPT_IN.get(sent_in, sent_in)
    saved, mail = _Streams(storage, kept_in), EmailMessage()
    mail["Subject"], mail["From"] = as_one_line(saved.text(ids.PID_SUBJECT)), as_one_line(_sender(saved))
    if sent := properties.date_prop_value(ids.PID_CLIENT_SUBMIT_TIME):
        mail["Date"] = sent
    html = _decode(saved.binary(ids.PID_HTML), sent_in) or saved.text(ids.PID_BODY_HTML)
    plain = saved.text(ids.PID_BODY)
    if not (html or plain.strip()) and (rtf := saved.binary(_RTF_BODY)):
        html = normalise(_html(decompress(rtf)))
    mail.set_content(html or plain, subtype="html" if html else "plain")
    mail.make_mixed()
    kind = saved.text(ids.PID_MESSAGE_CLASS).lower()
    for attachment in storage.iter_attachment_storages():
        _attach(mail, attachment, kept_in, kind, html)
    return mail


def _sender(saved: _Streams) -> str:
    name = saved.text(ids.PID_SENDER_NAME).strip()
    address = saved.text(ids.PID_SENDER_EMAIL_ADDRESS) or saved.text(ids.PID_SENDER_SMTP_ADDRESS)
    return (
        HeaderParser().parsestr(saved.text(ids.PID_TRANSPORT_MESSAGE_HEADERS))["from"]
        or (f'"{name}" <{address}>' if name and address else name or address)
        or saved.text(ids.PID_SENT_REPRESENTING_NAME)
    )


def _attach(mail: EmailMessage, storage: Storage, code_page: int, message_class: str, html: str) -> None:
    saved = _Streams(storage, code_page)
    content = saved.binary(ids.PID_ATTACH_DATA_BINARY)
    name = as_one_line(saved.text(ids.PID_ATTACH_LONG_FILENAME) or saved.text(_SHORT_FILE_NAME))
    inner = next((one for one in storage.storages if one.name == _ATTACHED_MESSAGE), None)
    # An embedded object, such as a chart, is stored in the same place, but has no properties.
    if inner and any(stream.name.startswith("__properties") for stream in inner.streams):
        mail.add_attachment(_mail(inner, _INNER_HEADER))
    elif message_class.endswith(".smime.multipartsigned"):  # the attachment is the message, as it was signed
        mail.attach(messages_in(content)[0])
    elif message_class.endswith(".smime"):
        mail.add_attachment(content, "application", "pkcs7-mime")
    elif (content_id := saved.text(_CONTENT_ID)) and f"cid:{content_id}" in html:
        mail.add_attachment(content, "image", "unknown", filename=name, disposition="inline", cid="<shown>")
    else:
        mail.add_attachment(content, "application", "octet-stream", filename=name or "an attached item")


def _html(rtf: bytes) -> str:
    if b"\\fromhtml" not in rtf[:200]:
        return html_from_rtf(rtf)
    pieces = (
        text + "\n" * bool(unit)
        for state, text, unit in runs(_WRAPPING.sub(_unwrapped, rtf))
        if state.place == "body" and not state.deleted
    )
    return with_pairs_joined("".join(pieces))


def _unwrapped(word: re.Match[bytes]) -> bytes:
    """Says the same in words that the RTF reader knows: what is not HTML counts as deleted."""
    tag, switch, reset = word.groups()
    if tag:
        return b"\\deleted0"
    if switch is not None:
        return b"\\deleted" + switch
    return b"" if reset else word[0]
