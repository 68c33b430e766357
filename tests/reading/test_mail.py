from email.message import EmailMessage

import pytest

from tests.reading.views import sentences, texts
from workers.readers import read_file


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
def test_a_reply_follows_the_message_that_it_answers(read, subtype, body):
    document = read(mail("Re: Café", body, subtype=subtype, charset="iso-8859-1"))
    assert (document.title, sentences(document)) == ("Re: Café", ["When?", "The café opens."])
    assert texts(document, "heading") in (
        [f"From: Bo ({day})", "From: the sender"] for day in ("3 May", "Monday")
    )
    assert document.notes == ("The signature was left out.",)


@pytest.mark.parametrize(
    "forwarded",
    [
        "---------- Forwarded message ---------\nFrom: Bo\nDate: Monday\nSubject: Pier\n\nThe pier is shut.",
        "Begin forwarded message:\n\n> From: Bo\n> Date: Monday\n> To: Ana\n>\n> The pier is shut.",
    ],
)
def test_a_forwarded_message_is_content(read, forwarded):
    document = read(mail("Fwd: Pier", f"See this.\n\n-- \nAna\n\n{forwarded}"))
    assert sentences(document) == ["The pier is shut.", "See this."]


def test_an_attached_message_is_read_and_files_are_named(read):
    message = mail("Plans", "View this in a browser.")
    message.add_alternative("<p>Two things follow.</p>", subtype="html")
    message.add_attachment(mail("Pier", "The pier is shut."))
    message.add_attachment(b"%PDF", maintype="application", subtype="pdf", filename="plan.pdf")
    document = read(message)
    assert sentences(document) == ["The pier is shut.", "Two things follow."]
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


THREAD = """Then book the 14th.

On Tue, 4 Mar 2025 at 09:30, Bo Okafor <bo@example.org> wrote:
> The 12th is cancelled, since the hall is being painted.
>
> On Mon, Mar 3, 2025 at 4:10 PM Ana Silva <ana@example.org>
> wrote:
>> Please book the hall for the 12th of May.
"""
OUTLOOK = (
    "<p>Then book the 14th.</p><hr><div><b>From:</b> Bo Okafor &lt;bo@example.org&gt;"
    "<br><b>Sent:</b> Tue, 4 Mar 2025"
    " at 09:30<br><b>To:</b> Cy<br><b>Subject:</b> Hall</div>"
    "<p>The 12th is cancelled, since the hall is being painted."
    "<div>On Mon, Mar 3, 2025 at 4:10 PM Ana Silva wrote:</div>"
    "<blockquote type=cite>Please book the hall for the 12th of May.</blockquote>"
)


@pytest.mark.parametrize(("subtype", "body"), [("plain", THREAD), ("html", OUTLOOK)])
def test_earlier_messages_are_read_once_each_in_time_order(read, subtype, body):
    message = mail("Re: Hall", body, subtype=subtype)
    message["From"], message["Date"] = "Cy Young <cy@example.org>", "Wed, 5 Mar 2025 08:00:00 +0000"
    first = mail("Hall", "Please book the hall\nfor the 12th of May.")
    first["From"], first["Date"] = "Ana Silva <ana@example.org>", "Mon, 3 Mar 2025 16:10:00 +0000"
    message.add_attachment(first)
    assert read(message).text.split("\n\n") == [
        "From: Ana Silva (3 March 2025, 16:10)",
        "Please book the hall for the 12th of May.",
        "From: Bo Okafor (Tue, 4 Mar 2025 at 09:30)",
        "The 12th is cancelled, since the hall is being painted.",
        "From: Cy Young (5 March 2025, 08:00)",
        "Then book the 14th.",
    ]


def test_answers_between_quoted_lines_stay_their_writer_s(read):
    body = "Bo wrote:\n> Is the hall free?\n\nIt is free.\n\n> Is it heated?\n\nIt is not heated."
    assert sentences(read(mail("Re: Hall", body))) == [
        "Is the hall free?",
        "It is free.",
        "Is it heated?",
        "It is not heated.",
    ]


def test_a_journey_is_no_earlier_message(read):
    body = "Your train is booked.\n\nFrom: Leeds\nTo: York\nDate: 5 March"
    assert read(mail("Booking", body)).text.split() == body.split()
