"""A thread with two senders, and summaries of it as a worker would leave them."""

from dataclasses import replace

from summaries.core import summary as core
from tests.site import rows

HALL, PAY = "I have booked the hall for 3 May.", "I will pay the deposit."
BAND, COST = "I cannot find a band.", "The quote was <b>£900</b>."
THREAD = rows.document_of(
    "From: Ann Lee <ann@example.org>", HALL, PAY, "From: Bob Roy <bob@example.org>", BAND, COST
)
SURE = replace(rows.rewritten(THREAD, "Ann Lee booked the hall.", HALL), checks_passed=True)
DOUBTED = replace(
    rows.rewritten(THREAD, "The band costs <b>£900</b> a night.", COST),
    checks_passed=False,
    doubtful=True,
    doubt="The source does not clearly say this.",
    doubted_words=((27, 34),),
)


def written(user):
    return rows.finished(
        user, THREAD, core.Summary((SURE, DOUBTED, rows.copied(THREAD, BAND))), title="Party"
    )


def in_points(user):
    """Ann's two sentences are one point, which follows Bob's."""
    sentences = (
        replace(rows.copied(THREAD, BAND), aspect="Open", origin="Bob Roy", starts_paragraph=True),
        replace(rows.copied(THREAD, HALL), aspect="Open", origin="Ann Lee", starts_paragraph=True),
        replace(rows.copied(THREAD, PAY), aspect="Open", origin="Ann Lee"),
    )
    summary = rows.finished(user, THREAD, core.Summary(sentences, headings=("Open",), is_list=True))
    return rows.update(summary, options=summary.options | {"style": "thread"})


def in_turns(user):
    sentences = (
        replace(rows.copied(THREAD, HALL), aspect="Ann Lee"),
        replace(rows.copied(THREAD, PAY), aspect="Ann Lee"),
    )
    return rows.finished(user, THREAD, core.Summary(sentences))
