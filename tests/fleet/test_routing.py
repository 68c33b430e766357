"""Real lanes and subprocesses around a scripted engine."""

import threading
import time
from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import connection
from django.utils import timezone

from summaries.jobs import actions, broker, heartbeats
from summaries.jobs.kinds import Queue
from summaries.models import Summary, Worker
from tests.fleet.rows import waiting_summary
from tests.jobs import scripted_engine
from tests.jobs.rows import fresh, new_document
from tests.live_site import wait_for
from workers.jobs import lanes, tasks
from workers.jobs.node import Node
from workers.jobs.runner import Runner
from workers.jobs.sweeper import sweep
from workers.processes.engine_process import EngineProcess


@pytest.fixture
def worker(take_messages, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "site"
    made = []

    def make(device="cpu", is_site=True):
        quick, long = EngineProcess(scripted_engine.load), EngineProcess(scripted_engine.load)
        made.append(lanes.Lanes(list(Queue), Node(device, is_site), Runner(quick), long))
        made[-1].start()
        return made[-1]

    yield make
    for one in made:
        one.stop()


@pytest.fixture
def threads():
    if connection.vendor == "sqlite" and connection.is_in_memory_db():
        # Connections to one in-memory database share a cache, and a reader would meet the writer's lock.
        from django.db.backends.signals import connection_created

        def read_through(connection, **_):
            connection.cursor().execute("PRAGMA read_uncommitted = 1")

        read_through(connection)
        connection_created.connect(read_through)
        yield
        connection_created.disconnect(read_through)
    else:
        yield


def test_node_without_the_file_leaves_it_to_the_site(worker, settings, tmp_path):
    document = new_document()
    settings.MEDIA_ROOT = tmp_path / "node"
    assert Node("cuda:1", is_site=False).default_queues() == ["extract", "model"]
    worker(is_site=False).work()
    assert (fresh(document).status, fresh(document).attempt) == ("queued", 0)
    settings.MEDIA_ROOT = tmp_path / "site"
    assert Node("cpu", is_site=False).default_queues() == ["read", "extract", "model"]
    worker(is_site=False).work()
    assert fresh(document).status == "succeeded"


def test_file_that_the_site_itself_lacks_fails(worker):
    document = new_document()
    document.file.storage.delete(document.file.name)
    worker().work()
    assert fresh(document).status == "failed"


def test_cpu_leaves_model_work_to_a_live_gpu_and_takes_over_from_a_dead_one(worker, take_messages):
    heartbeats.record_heartbeat(uuid4(), ["model"], "cuda:1")
    take_messages(broker.GPU_CHANNEL)
    cpu, first = worker(), waiting_summary("ada", "pseudo-title")
    actions.enqueue(first)
    assert (take_messages("model"), take_messages(broker.GPU_CHANNEL)) == ([], [str(first.pk)])
    cpu.work()
    assert fresh(first).attempt == 0
    worker("cuda:1").work()
    assert fresh(first).status == "succeeded"

    second = waiting_summary("ada", "pseudo-title")
    actions.enqueue(second)
    earlier = timezone.now() - timedelta(minutes=1)
    Worker.objects.update(seen_at=earlier)
    Summary.objects.update(sent_at=earlier)
    sweep()
    assert take_messages("model") == [str(second.pk)]
    cpu.work()
    assert fresh(second).status == "succeeded"


def test_gpu_that_serves_no_model_work_holds_none_back(db):
    heartbeats.record_heartbeat(uuid4(), ["extract"], "cuda")
    assert not heartbeats.gpu_is_live()


def test_quick_job_passes_two_long_ones(worker, threads):
    first, second = (waiting_summary("ada", "hang", size=1_000_000) for _ in range(2))
    laptop = worker()
    laptop.work()
    wait_for(lambda: fresh(first).preview)
    quick = waiting_summary("ada")
    laptop.work()
    assert [fresh(job).status for job in (first, second, quick)] == ["running", "queued", "succeeded"]


def test_a_long_rewrite_holds_back_other_rewrites_and_nothing_else(worker, threads):
    """They would need a second copy of the writer."""
    long, short = waiting_summary("ada", "hang", size=1_000_000), waiting_summary("bob", "pseudo-title")
    Summary.objects.filter(pk=long.pk).update(options=long.options | {"rewrite": True})
    Summary.objects.filter(pk=short.pk).update(status="cancelled")
    laptop = worker()
    laptop.work()
    wait_for(lambda: fresh(long).preview)
    Summary.objects.filter(pk=short.pk).update(status="queued")
    quick = waiting_summary("ada")
    laptop.work()
    assert [fresh(job).status for job in (long, short, quick)] == ["running", "queued", "succeeded"]


def test_slow_reading_moves_aside_and_still_ends(worker, threads, monkeypatch):
    read, scanned = tasks.read_isolated, threading.Event()

    def read_slowly(path, name, tick, column, report):
        while name == "scan.txt" and not scanned.is_set():
            tick()
            time.sleep(0.05)
        return read(path, name, column=column)

    monkeypatch.setattr(tasks, "read_isolated", read_slowly)
    monkeypatch.setattr(lanes, "QUICK_READ_SECONDS", 0.1)
    scan, note = new_document(name="scan.txt"), new_document()
    worker().work()
    assert (fresh(scan).is_active, fresh(note).status) == (True, "succeeded")
    scanned.set()
    wait_for(lambda: not fresh(scan).is_active)
    assert (fresh(scan).status, fresh(scan).attempt, fresh(scan).crashes) == ("succeeded", 2, 0)
