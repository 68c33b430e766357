from uuid import uuid4

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from summaries.jobs.heartbeats import record_heartbeat
from tests.site import rows

NOTICE = "No worker is running"


def test_a_worker_of_another_queue_does_not_count(client, user):
    summary = rows.mark_read(rows.queued(user), rows.document_of(*rows.PARAGRAPHS))
    address = reverse("result", args=[summary.id])
    record_heartbeat(uuid4(), ["read", "extract"], "cpu")
    assert NOTICE in client.get(address).text
    record_heartbeat(uuid4(), ["model"], "cpu")
    assert NOTICE not in client.get(address).text


def test_a_batch_needs_a_worker_for_each_queue_that_it_waits_for(client, no_broker):
    files = [SimpleUploadedFile(f"{n}.txt", b"Gate %d is open." % n) for n in range(2)]
    address = client.post("/", {"words": 60, "method": "lead", "file": files}).url
    record_heartbeat(uuid4(), ["model"], "cpu")
    assert NOTICE in client.get(address).text
    record_heartbeat(uuid4(), ["read"], "cpu")
    assert NOTICE not in client.get(address).text
    rows.read_waiting()
    assert NOTICE in client.get(address).text
    record_heartbeat(uuid4(), ["extract"], "cpu")
    assert NOTICE not in client.get(address).text
