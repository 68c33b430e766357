"""Mailboxes, Outlook's messages, encrypted mail and web archives."""

import struct
from email.message import EmailMessage

import pytest
from compressed_rtf import compress
from oxmsg.storage import Storage, Stream

from summaries.core.errors import InputError
from tests.reading.office_files import needs_libreoffice
from tests.reading.saved_files import read
from tests.reading.test_mail import mail
from tests.reading.views import sentences, texts
from workers.engine.text.build import build_document
from workers.readers import old_office, outlook_storage
from workers.readers.containers import COMPOUND_FILE
from workers.readers.mail import draft_from_mails

PGP = "-----BEGIN PGP MESSAGE-----\n\nhQEMA1234\n-----END PGP MESSAGE-----"


def mailbox(*messages):
    return "".join(
        f"From - Mon Mar  2 09:00:00 2026\nFrom: {sender}\nDate: {day} Mar 2026 09:00 +0000\n{rest}\n\n"
        for sender, day, rest in messages
    ).encode()


def test_a_mailbox_gives_each_message_once_in_time_order(tmp_path):
    content = mailbox(
        (
            "Bo",
            3,
            "Subject: Re: Hall\n\n>From May, yes.\n\nFrom June, no.\n\nAna wrote:\n> Is it free?",
        ),
        ("Ana", 2, "Subject: Hall\n\nIs it free?"),
    )
    assert read(tmp_path, "a.mbox", content).text.split("\n\n") == [
        "From: Ana (2 March 2026, 09:00)",
        "Is it free?",
        "From: Bo (3 March 2026, 09:00)",
        "From May, yes.",
        "From June, no.",
    ]


def test_a_mailbox_names_its_subjects_and_what_it_could_not_read(tmp_path):
    content = mailbox(
        ("Ana", 2, "Subject: Hall\n\nIt is free."),
        ("Bo", 3, f"Subject: Pay\n\n{PGP}"),
        ("Bo", 4, "Subject: Lost\nContent-Type: multipart/mixed\n\nNo parts."),
        ("Cy", 5, "Subject: Pier\n\nIt is shut."),
    )
    document = read(tmp_path, "a.mbox", content)
    assert sentences(document) == ["It is free.", "It is shut."]
    assert texts(document, "heading")[::2] == ["Subject: Hall", "Subject: Pier"]
    assert "encrypted" in document.notes[0] and "“Lost” was not read" in document.notes[1]


@pytest.mark.parametrize(
    "content",
    [
        f"\n{PGP}",
        "Content-Type: application/pkcs7-mime\n\nMIAG",
        "Content-Type: application/octet-stream; name=smime.p7m\n\nMIAG",
        "Content-Type: multipart/encrypted; boundary=b\n\n--b\n\nVersion: 1\n--b--",
    ],
)
def test_an_encrypted_e_mail_says_so(tmp_path, content):
    with pytest.raises(InputError, match="encrypted"):
        read(tmp_path, "a.eml", f"Subject: Pay\n{content}".encode())


def test_messages_attached_as_files_are_read_to_a_stated_depth(tmp_path):
    message = mail("0", "Note 0.")
    for number in range(1, 13):
        inner, message = message, mail(str(number), f"Note {number}.")
        message.add_attachment(bytes(inner), "application", "octet-stream", filename="a.eml")
    document = read(tmp_path, "a.eml", bytes(message))
    assert sentences(document) == [f"Note {number}." for number in range(2, 13)]
    assert "limit of 10" in document.notes[0]


def storage(streams, numbers=(), inner=(), name="", header=32):
    """As in a .msg. A stream is named by its property and its type."""
    properties = bytes(header) + b"".join(struct.pack("<HHIq", 3, key, 0, value) for key, value in numbers)
    own = [Stream(f"__substg1.0_{key}", value) for key, value in streams.items()]
    return Storage(name, (Stream("__properties_version1.0", properties), *own), tuple(inner))


def attached(streams, inner=()):
    return storage(streams, inner=inner, name="__attach_version1.0_#00000000", header=8)


def from_outlook(*arguments, **options):
    return build_document(draft_from_mails([outlook_storage._mail(storage(*arguments, **options), 32)]))


@pytest.mark.parametrize(
    ("text", "kept_in", "sent_in"),
    [
        ("倉庫の点検は①です。", 932, 50220),
        ("Склад закрыт.", 1251, 20866),
        ("倉庫關閉。", 950, 65001),
        ("It’s £5.", 1252, 20127),
    ],
)
def test_an_outlook_message_is_read_in_its_own_code_page(text, kept_in, sent_in):
    streams = dict.fromkeys(("0037001E", "1000001E"), text.encode(f"cp{kept_in}") + b"\0")
    document = from_outlook(streams, [(0x3FFD, kept_in), (0x3FDE, sent_in)])
    assert (document.title, document.text) == (text, text)


@pytest.mark.parametrize(
    "body",
    [
        rb" The caf\'e9 opens.\par It is {\strike not }free.\par",
        rb"\fromhtml1{\fonttbl{\f0 Arial;}}{\*\htmltag241 <style>p \{margin:0\}\par </style>}"
        rb"{\*\htmltag64 <p>}\htmlrtf {\plain\b * \htmlrtf0 The caf{\*\htmltag84 &eacute;}\htmlrtf \'e9"
        rb"\htmlrtf0  opens.\htmlrtf }\htmlrtf0 {\*\htmltag72 </p>}{\*\htmltag64 <p>}It is free.",
    ],
)
def test_an_outlook_message_with_only_an_rtf_body(body):
    document = from_outlook({"10090102": compress(rb"{\rtf1\ansi" + body + b"}")})
    assert texts(document, "paragraph") == ["The café opens.", "It is free."]


def test_outlook_s_signed_and_attached_messages_are_read():
    signed = EmailMessage()
    signed.set_content("It is signed.")
    streams = {"001A001E": b"IPM.Note.SMIME.MultipartSigned"}
    assert from_outlook(streams, inner=[attached({"37010102": bytes(signed)})]).text == "It is signed."
    inner = storage({"1000001E": b"It is shut."}, name="__substg1.0_3701000D", header=24)
    document = from_outlook({"1000001E": b"See this."}, inner=[attached({}, [inner])])
    assert sentences(document) == ["It is shut.", "See this."]


@pytest.mark.parametrize(("kind", "name"), [(b"IPM.Note.SMIME", b""), (b"IPM.Note", b"message_v2.rpmsg")])
def test_an_encrypted_outlook_message_says_so(kind, name):
    with pytest.raises(InputError, match="encrypted"):
        from_outlook({"001A001E": kind}, inner=[attached({"37010102": b"0", "3707001E": name})])


@pytest.mark.parametrize("name", ["a.doc", "a.xls", "a.html"])
@pytest.mark.parametrize("frames", ["", "--b\nContent-Type: text/html\n\n<frameset></frameset>\n"])
def test_a_web_archive_is_read_under_another_name(tmp_path, name, frames):
    content = (
        f"Date: 9 Mar 2026\nContent-Type: multipart/related;\n boundary=b\n\n{frames}--b\n"
        "Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n"
        "<p id=3Da>It is =C2=A35.\n--b--"
    )
    assert read(tmp_path, name, content.encode()).text == "It is £5."


def test_a_missing_part_of_libreoffice_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(old_office, "find_libreoffice", lambda: "true")  # converts nothing, and succeeds
    with pytest.raises(InputError, match=r"needs LibreOffice Impress.*libreoffice-impress"):
        read(tmp_path, "a.ppt", COMPOUND_FILE)


@needs_libreoffice
def test_a_damaged_file_is_not_blamed_on_libreoffice(tmp_path):
    with pytest.raises(InputError, match="may be damaged"):
        read(tmp_path, "a.odp", b"PK\x03\x04" + bytes(range(256)))
