from django.urls import reverse

from summaries.core import summary as core
from summaries.core.document import PageStart
from tests.site import rows

CONTENT = rows.document_of(*rows.PARAGRAPHS, pages=[PageStart(0, 3), PageStart(27, 4)])
RIVER, BRIDGE = (rows.source_of(CONTENT, quote) for quote in rows.PARAGRAPHS[:2])
BEAMS = (
    core.Candidate(0, "Unlikely.", -0.9),
    core.Candidate(0, "Likely.", -0.2),
    core.Candidate(1, "Next.", -1),
)
REJECTED = core.Rejection("The <b>bridge</b> shut.", (BRIDGE,), ("It contradicts the source.",))
RESULT = core.Summary(
    (rows.rewritten(CONTENT, "It rose.", RIVER.quote),),
    rounds=(
        core.Round("A guiding title", (RIVER,), BEAMS, "It rose.", 0.5),
        core.Round("It rose.", (BRIDGE,), (), "It stayed open.", 0.45, (REJECTED,)),
    ),
    best_round=0,
    stop_reason=core.StopReason.NO_GAIN,
)


def test_every_round_is_told(client, user, outsider):
    url = reverse("timeline", args=[rows.finished(user, CONTENT, RESULT).id])
    response = client.get(url)

    assert rows.texts(response, "//ol//header") == [
        "Round 1 Best, kept Score 0.500",
        "Round 2 Score 0.450 (-0.050 on the best before)",
    ]
    first, second = rows.texts(response, "//li[starts-with(@id, 'round-')]")
    assert "A guiding title" in first
    assert "the summary of round 1 It rose." in second
    assert rows.texts(response, "//*[@class='extract']//li") == [
        f"{RIVER.quote} Page 3",
        f"{BRIDGE.quote} Page 4",
    ]
    assert rows.texts(response, "//td") == ["-0.200", "Likely.", "-0.900", "Unlikely.", "-1.000", "Next."]
    assert rows.texts(response, "//*[@class='rejection']") == [
        f"{REJECTED.text} It contradicts the source. The source says: {BRIDGE.quote} Page 4"
    ]
    assert core.StopReason.NO_GAIN.explanation in response.text
    assert outsider.get(url).status_code == 404


def test_a_summary_without_rounds_says_so(client, user):
    assert "did not run" in client.get(reverse("timeline", args=[rows.finished(user).id])).text


def test_an_unfinished_summary_leads_to_its_progress(client, user):
    summary = rows.queued(user)
    for name in ("timeline", "edit"):
        assert client.get(reverse(name, args=[summary.id])).url == reverse("result", args=[summary.id])


def test_no_check_is_reported_where_none_ran(client, user):
    rounds = RESULT.rounds[:1]
    for models, was_checked in (({"checker": "a/b"}, True), ({"rewriter (zh)": "compression"}, False)):
        summary = rows.finished(user, CONTENT, core.Summary(RESULT.sentences, models=models, rounds=rounds))
        timeline, result = (
            client.get(reverse(name, args=[summary.id])).text for name in ("timeline", "result")
        )
        assert ("The check rejected nothing" in timeline) is was_checked
        assert ("The check compares" in result) is was_checked
