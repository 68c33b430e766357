from uuid import uuid4

import pytest
from django.contrib.auth.models import User

from summaries.jobs import heartbeats, leases
from summaries.models import Summary, Worker
from tests.fleet.rows import waiting_summary


@pytest.fixture
def page_for(db, client):
    worker_id = uuid4()
    heartbeats.record_heartbeat(worker_id, ["extract", "model"], "cuda:1", "The driver is too old.")
    Worker.objects.update(host="rack-7")
    for name in ("adaline", "boris"):
        leases.claim(Summary, waiting_summary(name).pk, worker_id).fail(f"<b>{name}.pdf is damaged.")
    leases.claim(Summary, waiting_summary("adaline").pk, worker_id)
    for method in ("lead", "lead", "pseudo-title"):
        waiting_summary("adaline", method)

    def get(user):
        client.force_login(user)
        return client.get("/status/")

    return get


def test_owner_sees_workers_queues_and_failures_but_no_title(page_for):
    page = page_for(User.objects.create_superuser("owner"))
    queues = [(queue.waiting, queue.running, queue.workers) for queue in page.context["queues"]]
    assert queues == [(0, 0, 0), (2, 1, 1), (1, 0, 1)]
    for text in (
        "rack-7",
        "cuda:1",
        "too old",
        "&lt;b&gt;adaline.pdf",
        "boris.pdf",
        "No worker serves <code>read",
    ):
        assert text in page.text
    assert "Secret" not in page.text


def test_member_sees_nothing_of_other_people(page_for):
    text = page_for(User.objects.get(username="boris")).text
    assert "boris.pdf is damaged" in text
    assert not any(word in text for word in ("adaline", "Secret", "rack-7", "too old"))
