from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import transaction
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from summaries.jobs import actions, broker, heartbeats, leases, outages
from summaries.models import Document, Summary, Worker
from tests.jobs.rows import fresh, new_document, new_summary
from workers.jobs.sweeper import recover

pytestmark = pytest.mark.usefixtures("take_messages")


def claim(job, worker_id=None):
    return leases.claim(type(job), job.pk, worker_id or uuid4())


def age(job, field, **interval):
    type(job).objects.filter(pk=job.pk).update(**{field: timezone.now() - timedelta(**interval)})


def test_message_is_sent_only_on_commit(take_messages):
    with transaction.atomic():
        document = new_document()
        actions.enqueue(document)
        assert take_messages("read") == []
    assert take_messages("read") == [str(document.pk)]


def test_a_failed_send_leaves_the_row_queued_and_is_logged_once(monkeypatch, caplog):
    def refuse(*args, **kwargs):
        raise ConnectionError

    monkeypatch.setattr(outages, "BROKER", outages.Outage("Away (%s)."))
    monkeypatch.setattr(broker.app, "send_task", refuse)
    for document in (documents := [new_document(), new_document()]):
        actions.enqueue(document)
    assert [fresh(document).status for document in documents] == ["queued", "queued"]
    assert caplog.messages == ["Away (ConnectionError)."]


@pytest.mark.parametrize(("method", "queue"), [("lead", "extract"), ("pseudo-title", "model")])
def test_summary_waits_for_every_document(take_messages, method, queue):
    last = new_document()
    summary = new_summary(new_document(status="succeeded"), last, method=method)
    actions.enqueue(summary)
    assert take_messages(queue) == []
    assert claim(summary) is None
    claim(last).succeed()
    actions.enqueue(summary)
    assert take_messages(queue) == [str(summary.pk)]


def test_worker_that_outlived_its_lease_cannot_write():
    document = new_document()
    stale = claim(document)
    assert claim(document) is None
    age(document, "lease_until", seconds=1)
    recover()
    current = claim(document)
    assert not stale.renew()
    stale.succeed(text="stale")
    current.succeed(text="current")
    stale.fail("stale")
    assert (fresh(document).status, fresh(document).text) == ("succeeded", "current")


def test_job_that_keeps_killing_workers_fails_and_can_be_retried():
    document = new_document()
    for expected in ["queued", "queued", "failed"]:
        claim(document)
        age(document, "lease_until", seconds=1)
        recover()
        assert fresh(document).status == expected
    assert fresh(document).error == leases.CRASHED
    actions.retry(document)
    claim(document).crashed()
    assert fresh(document).status == "queued"


def test_clean_stops_never_use_up_attempts():
    document = new_document()
    for _ in range(5):
        claim(document).release()
    assert (fresh(document).status, fresh(document).crashes) == ("queued", 0)


def test_unreadable_document_fails_its_summary_and_retry_reads_it_again(take_messages):
    document = new_document()
    summary = new_summary(document)
    claim(document).fail("The file is damaged.")
    actions.enqueue(summary)
    assert (fresh(summary).status, fresh(summary).error) == ("failed", "The file is damaged.")
    actions.retry(summary)
    assert (summary.status, summary.error) == ("queued", "")
    assert take_messages("read") == [str(document.pk)]


def test_cancelling_stops_a_reading_only_when_no_other_summary_wants_it():
    document = new_document()
    first, second = new_summary(document), new_summary(document)
    actions.cancel(first)
    assert fresh(document).status == "queued"
    actions.cancel(second)
    assert fresh(document).status == "cancelled"


def test_cancelling_a_reading_cancels_its_summaries():
    document = new_document()
    summary = new_summary(document)
    actions.cancel(document)
    assert fresh(summary).status == "cancelled"


def test_job_of_a_worker_known_to_be_dead_is_recovered_at_once():
    worker_id = uuid4()
    heartbeats.record_heartbeat(worker_id, ["read"], "cpu")
    document, other = new_document(), new_document()
    claim(document, worker_id)
    claim(other)
    heartbeats.record_death(Worker.objects.get().pid)
    recover()
    assert [fresh(document).status, fresh(other).status] == ["queued", "running"]
    assert heartbeats.live_worker_count() == 0


def test_silent_worker_is_not_live():
    heartbeats.record_heartbeat(uuid4(), ["read"], "cpu")
    assert heartbeats.live_worker_count() == 1
    age(Worker.objects.get(), "seen_at", minutes=1)
    assert heartbeats.live_worker_count() == 0


STEPS = ["claim", "claim", "expire", "cancel", "retry", "succeed", "fail", "release", "crashed"]


@settings(derandomize=True, max_examples=40, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.tuples(st.sampled_from(STEPS), st.integers(0, 3)), min_size=10, max_size=30))
def test_in_any_order_one_worker_holds_a_job_and_a_result_never_changes(steps):
    Document.objects.all().delete()
    summary = new_summary(new_document(status="succeeded"))
    held, result = [], None
    for number, (step, pick) in enumerate(steps):
        if step == "claim":
            held += filter(None, [claim(summary)])
        elif step == "expire":
            age(summary, "lease_until", seconds=1)
            leases.recover_expired()
        elif step in ("cancel", "retry"):
            getattr(actions, step)(summary)
        elif held:
            arguments = {"succeed": {"result": {"step": number}}, "fail": {"message": "No."}}
            getattr(held[-1 - pick % len(held)], step)(**arguments.get(step, {}))
        row = Summary.objects.get(pk=summary.pk)
        result = result or row.result
        assert row.result == result
        assert (row.status == "succeeded") == (result is not None)
        assert [one for one in held if one.is_held()] == (held[-1:] if row.status == "running" else [])
