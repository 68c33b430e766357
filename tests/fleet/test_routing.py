"""Which worker, and which of its lanes, takes a job."""

import threading
import time
from datetime import timedelta
from uuid import uuid4

from django.utils import timezone

from summaries.jobs import actions, broker, heartbeats
from summaries.models import Worker
from tests.fleet.rows import ending, statuses, waiting_rewrite, waiting_summary
from tests.jobs.rows import fresh, new_document
from tests.live_site import wait_for
from workers.jobs import lanes, tasks
from workers.jobs.node import Node


def assert_left_waiting(job):
    assert ending(waiting_summary("zoe")).status == "succeeded"  # so the lanes have looked
    assert (fresh(job).status, fresh(job).attempt) == ("queued", 0)


def test_node_without_the_file_leaves_it_to_the_site(worker, settings, tmp_path):
    document = new_document()
    settings.MEDIA_ROOT = tmp_path / "node"
    assert Node(is_site=False).default_queues() == ["extract", "model"]
    worker(is_site=False)
    assert_left_waiting(document)
    settings.MEDIA_ROOT = tmp_path / "site"
    assert Node(is_site=False).default_queues() == ["read", "extract", "model"]
    assert ending(document).status == "succeeded"


def test_file_that_the_site_itself_lacks_fails(worker):
    document = new_document()
    document.file.storage.delete(document.file.name)
    worker()
    assert ending(document).status == "failed"


def test_cpu_leaves_model_work_to_a_live_gpu_and_takes_over_from_a_dead_one(worker, take_messages):
    heartbeats.record_heartbeat(uuid4(), ["model"], "cuda:1")
    take_messages(broker.GPU_CHANNEL)
    worker()
    actions.enqueue(job := waiting_rewrite("ada"))
    assert (take_messages("model"), take_messages(broker.GPU_CHANNEL)) == ([], [str(job.pk)])
    assert_left_waiting(job)
    Worker.objects.update(seen_at=timezone.now() - timedelta(minutes=1))
    assert ending(job).status == "succeeded"


def test_gpu_that_serves_no_model_work_holds_none_back(db):
    heartbeats.record_heartbeat(uuid4(), ["extract"], "cuda")
    assert not heartbeats.gpu_is_live()


def test_a_busy_worker_leaves_a_rewrite_to_an_idle_one(worker):
    worker()
    first = waiting_rewrite("ada", "hang")
    wait_for(lambda: fresh(first).preview)
    heartbeats.record_heartbeat(uuid4(), ["model"], "cpu")
    assert_left_waiting(waiting_rewrite("ada"))


def test_quick_jobs_pass_long_ones_in_every_queue(worker):
    long = [make("ada", "hang", size=1_000_000) for make in (waiting_summary, waiting_rewrite) for _ in "12"]
    worker()
    wait_for(lambda: fresh(long[0]).preview and fresh(long[2]).preview)
    assert [ending(make("ada")).status for make in (waiting_summary, waiting_rewrite)] == ["succeeded"] * 2
    assert statuses(*long) == ["running", "queued"] * 2


def test_slow_reading_moves_aside_and_still_ends(worker, monkeypatch):
    read, scanned = tasks.read_isolated, threading.Event()

    def read_slowly(path, name, tick, column, **_):
        while name == "scan.txt" and not scanned.is_set():
            tick()
            time.sleep(0.05)
        return read(path, name, column=column)

    monkeypatch.setattr(tasks, "read_isolated", read_slowly)
    monkeypatch.setattr(lanes, "QUICK_READ_SECONDS", 0.1)
    scan, note = new_document(name="scan.txt"), new_document()
    worker()
    assert (ending(note).status, fresh(scan).is_active) == ("succeeded", True)
    scanned.set()
    assert (ending(scan).status, fresh(scan).attempt, fresh(scan).crashes) == ("succeeded", 2, 0)
