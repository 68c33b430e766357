from uuid import uuid4

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile

from summaries.jobs import heartbeats, leases
from summaries.models import Cause, Summary, Worker
from summaries.services.documents import add_file
from tests.fleet.rows import waiting_summary
from tests.site import rows


@pytest.fixture
def page_for(db, client):
    worker_id = uuid4()
    heartbeats.record_heartbeat(worker_id, ["extract", "model"], "cuda:1", "The driver is too old.")
    Worker.objects.update(host="rack-7")
    for name in ("adaline", "boris"):
        leases.claim(Summary, waiting_summary(name).pk, worker_id).fail(
            f"<b>{name}.pdf is damaged.", Cause.INPUT
        )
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
    for text in ("rack-7", "cuda:1", "too old", "No worker serves <code>read"):
        assert text in page.text
    assert page.text.count(Cause.INPUT.label) == 2
    assert not any(word in page.text for word in ("Secret", ".pdf", "damaged"))


def test_member_sees_nothing_of_other_people(page_for):
    text = page_for(User.objects.get(username="boris")).text
    assert "&lt;b&gt;boris.pdf is damaged" in text
    assert not any(word in text for word in ("adaline", "Secret", "rack-7", "too old"))


def test_a_refused_table_s_headings_stay_with_its_owner(page_for, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    boris, line = User.objects.get(username="boris"), "He was late every day.,She was sent home early.\n"
    add_file(boris, SimpleUploadedFile("staff.csv", f"grievance,sanction\n{line * 3}".encode()))
    rows.read_waiting()
    assert "grievance" in page_for(boris).text
    text = page_for(User.objects.create_superuser("owner")).text
    assert text.count(Cause.INPUT.label) == 3
    assert not any(word in text for word in ("grievance", "sanction", "staff"))


def test_a_worker_that_has_gone_is_named_until_another_takes_its_place(page_for):
    owner, gone = User.objects.create_superuser("owner"), uuid4()
    heartbeats.record_heartbeat(gone, ["read"], "cpu")
    heartbeats.sign_off(gone)
    heartbeats.forget_silent_workers()
    heartbeats.record_heartbeat(uuid4(), ["extract"], "cpu")
    assert rows.texts(page_for(owner), "//*[@class='gone']/p[1]") == [
        f"{Worker.objects.get(pk=gone)} cpu Gone"
    ]
    heartbeats.record_heartbeat(uuid4(), ["read"], "cpu")
    assert not rows.texts(page_for(owner), "//*[@class='gone']")
