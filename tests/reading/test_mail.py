from email.message import EmailMessage

import pytest

from tests.reading.views import sentences
from workers.engine.readers import read_file


def mail(subject, body, **options):
    message = EmailMessage()
    message["Subject"] = subject
    message.set_content(body, **options)
    return message


@pytest.fixture
def read(tmp_path):
    def read(message):
        (tmp_path / "a.eml").write_bytes(bytes(message))
        return read_file(tmp_path / "a.eml", "a.eml")

    return read


@pytest.mark.parametrize(
    ("subtype", "body"),
    [
        ("plain", "The café opens.\n\n-- \nAna\nChef\n\nOn 3 May, Bo <b@example.org>\nwrote:\n> When?\n"),
        ("plain", "The café opens.\n\nRegards,\nAna\n\nFrom: Bo\nSent: Monday\nTo: Ana\n\nWhen?"),
        (
            "html",
            "<p>The café opens.</p><div class=gmail_signature>Ana</div>"
            "<div>On 3 May, Bo wrote:</div><blockquote type=cite>When?</blockquote>",
        ),
    ],
)
def test_a_reply_is_read_without_signature_and_quotes(read, subtype, body):
    document = read(mail("Re: Café", body, subtype=subtype, charset="iso-8859-1"))
    assert (document.title, document.text) == ("Re: Café", "The café opens.")
    assert set(document.notes) == {"The signature was left out.", "Quoted earlier messages were left out."}


@pytest.mark.parametrize(
    "forwarded",
    [
        "---------- Forwarded message ---------\nFrom: Bo\nDate: Monday\nSubject: Pier\n\nThe pier is shut.",
        "Begin forwarded message:\n\n> From: Bo\n> Date: Monday\n> To: Ana\n>\n> The pier is shut.",
    ],
)
def test_a_forwarded_message_is_content(read, forwarded):
    document = read(mail("Fwd: Pier", f"See this.\n\n-- \nAna\n\n{forwarded}"))
    assert sentences(document) == ["See this.", "The pier is shut."]


def test_an_attached_message_is_read_and_files_are_named(read):
    message = mail("Plans", "View this in a browser.")
    message.add_alternative("<p>Two things follow.</p>", subtype="html")
    message.add_attachment(mail("Pier", "The pier is shut."))
    message.add_attachment(b"%PDF", maintype="application", subtype="pdf", filename="plan.pdf")
    document = read(message)
    assert sentences(document) == ["Two things follow.", "The pier is shut."]
    assert document.notes == ("Attachments were not read: plan.pdf.",)


def test_flowed_lines_are_joined(read):
    message = mail("Pier", "The har \nbour is  \nshut.\n", params={"format": "flowed", "delsp": "yes"})
    assert read(message).text == "The harbour is shut."


def test_text_after_thanks_is_kept(read):
    assert (
        "The pier is shut today." in read(mail("Pier", "Hi Bo,\n\nThanks!\n\nThe pier is shut today.")).text
    )


@pytest.mark.parametrize("line_end", [b"\r\n", b"\r", b"  \n"])
def test_soft_line_breaks_survive_other_line_ends(read, line_end):
    body = b"The har=\nbour is shut.\n".replace(b"\n", line_end)
    document = read(b"Subject: Pier\nContent-Transfer-Encoding: quoted-printable \n\n" + body)
    assert document.text == "The harbour is shut."
