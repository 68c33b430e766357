import json
from dataclasses import asdict
from uuid import uuid4

from django.urls import reverse

from summaries.core import summary as core
from summaries.core.document import BlockKind, PageStart
from summaries.jobs.heartbeats import record_heartbeat
from summaries.models import Status
from tests.site import rows

CONTENT = rows.document_of(*rows.PARAGRAPHS, pages=[PageStart(0, 1), PageStart(27, 2)])
FIRST = rows.copied(CONTENT, "The river rose overnight.")
DRAFT_AND_LOOP = ["A Written summary", "B Key sentences Draft"]


def open_result(client, summary):
    return client.get(reverse("result", args=[summary.id]))


def poll(client, previous):
    return client.get(rows.html_of(previous).get_element_by_id("summaries").get("hx-get"))


def test_the_loop_shows_both_summaries_beside_one_source(client, user):
    rewrite = rows.rewritten(CONTENT, "Floods spared the bridge.", "river rose", "bridge", shortened=True)
    result = core.Summary(
        (rewrite,),
        seconds=9.14,
        notes=("Page 3 had no readable text.",),
        extractive=(FIRST,),
        rounds=(core.Round("A guiding title", FIRST.sources, (), rewrite.text, 0.5),),
        best_round=0,
        stop_reason=core.StopReason.NO_GAIN,
    )
    response = open_result(client, rows.finished(user, CONTENT, result))
    assert rows.texts(response, "//*[@data-spans]") == [rewrite.text, FIRST.text]
    assert rows.texts(response, "//*[@class='labels']") == ["Shortened Pages 1, 2", "Copied Page 1"]
    spans = json.loads(rows.html_of(response).xpath("//@data-spans")[0])
    assert [(s["document"], s["start"], s["end"], s["place"]) for s in spans] == [
        (0, 4, 14, "page 1"),
        (0, 31, 37, "page 2"),
    ]
    assert response.text.count("otters") == 1
    assert rows.texts(response, "//*[@class='notice notes']") == ["Page 3 had no readable text."]
    assert rows.texts(response, "//*[@class='measures']")[0] == "4 words, 31% of the source, took 9.1 s"
    assert rows.texts(response, "//a[contains(@href, 'timeline')]") == ["How it was written"] * 2
    assert "hx-get" not in response.text


def test_other_methods_have_one_column(client, user):
    response = open_result(client, rows.finished(user, method="lead"))
    assert rows.texts(response, "//*[@class='columns']//h2") == ["A Opening sentences"]


def test_a_running_job_shows_its_round_and_draft(client, user):
    response = open_result(client, rows.running(user, CONTENT, [FIRST]))
    assert rows.texts(response, "//*[@id='announcement']") == ["Rewriting, round 2"]
    assert rows.texts(response, "//*[@class='columns']//h2") == DRAFT_AND_LOOP
    assert rows.texts(response, "//*[@data-spans]") == [FIRST.text]


def test_checked_sentences_appear_while_the_job_runs(client, user):
    summary = rows.running(user, CONTENT, [FIRST])
    before = open_result(client, summary)
    checked = asdict(FIRST) | {"text": "Otters were seen.", "kind": "rewritten", "checks_passed": True}
    rows.update(summary, progress=summary.progress | {"checked": [checked]})
    assert "Otters were seen." in poll(client, before).text


def test_polling_sends_only_changes_and_the_source_once(client, user):
    summary = rows.queued(user)
    waiting = open_result(client, summary)
    assert poll(client, waiting).status_code == 204

    rows.mark_read(summary, CONTENT)
    read = poll(client, waiting)
    assert "otters" in read.text

    rows.update(summary, status=Status.SUCCEEDED, result=core.Summary((FIRST,)).to_dict())
    done = poll(client, read)
    assert FIRST.text in done.text
    assert "otters" not in done.text
    assert "hx-get" not in done.text


def test_the_page_says_when_no_worker_is_running(client, user):
    response = open_result(client, rows.queued(user))
    assert "No worker is running" in response.text
    record_heartbeat(uuid4(), ["read"], "cpu")
    update = poll(client, response)
    assert update.status_code == 200
    assert "No worker is running" not in update.text


def test_cancel_then_retry(client, user):
    summary = rows.queued(user)
    cancelled = client.post(reverse("cancel", args=[summary.id]), follow=True)
    assert rows.texts(cancelled, "//*[@id='summaries']//button") == ["Try again"]
    retried = client.post(reverse("retry", args=[summary.id]), follow=True)
    assert rows.texts(retried, "//*[@id='announcement']") == ["Waiting for a worker"]
    assert summary.documents.get().status == Status.QUEUED


def test_a_failure_shows_its_cause_and_keeps_the_draft(client, user):
    summary = rows.update(rows.running(user, CONTENT, [FIRST]), status=Status.FAILED, error="No model.")
    response = open_result(client, summary)
    assert "No model." in response.text
    assert rows.texts(response, "//*[@class='columns']//h2") == DRAFT_AND_LOOP


def test_a_rewrite_that_only_drops_words_is_called_shortened(client, user):
    texts = ("The river rose.", "The river swelled.")
    result = core.Summary(tuple(rows.rewritten(CONTENT, text, FIRST.text) for text in texts))
    response = open_result(client, rows.finished(user, CONTENT, result))
    assert rows.texts(response, "//*[@class='labels']/span[1]") == ["Shortened", "Rewritten"]


def test_what_is_not_covered_names_only_parts_with_a_key_point(client, user):
    sections = {"Term": "It runs a year.", "Fees": "It costs £5.", "Counterparts": "It may be signed twice."}
    content = rows.document_of(
        *(one for name, text in sections.items() for one in ((name, BlockKind.HEADING), text))
    )
    used, missed = rows.copied(content, sections["Term"]), rows.source_of(content, sections["Fees"])
    result = core.Summary((used,), key_points=(*used.sources, missed))
    response = open_result(client, rows.finished(user, content, result))
    assert rows.texts(response, "//*[@id='gaps']//li") == ["Fees 3 words It costs £5."]
