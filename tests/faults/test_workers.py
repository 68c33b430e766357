"""Faults of workers and jobs, on the embedded default and on Redis with PostgreSQL."""

import subprocess
import sys

import psutil
import pytest

from summaries.jobs import leases
from tests.faults import inside
from tests.faults.rigged_site import rigged_site
from tests.live_site import MANAGE, wait_for, wait_until_gone


@pytest.fixture(scope="module", params=["embedded", "servers"])
def shared_site(request, tmp_path_factory):
    with rigged_site(tmp_path_factory.mktemp("site"), on_servers=request.param == "servers") as site:
        yield site


def test_start_replaces_a_worker_that_is_killed_in_mid_job(site):
    worker = site.worker_of(pk := site.begin("wait"))
    engine = worker.children()
    worker.kill()
    wait_until_gone(engine)
    site.switch_on("go on")
    site.assert_one_result(pk, attempts=2)
    assert site.worker_of(pk).ppid() == site.process.pid
    assert "Starting another" in site.log()


def test_worker_frozen_past_its_lease_stores_nothing_when_it_wakes(site):
    site.switch_on("short lease")
    frozen = site.worker_of(pk := site.begin("wait"))
    site.switch_off("short lease")
    site.call(inside.freeze, frozen.pid)
    try:
        site.switch_on("go on")  # its engine is awake, and has an answer waiting for it
        with site.second_worker():
            row = site.ending(pk)
    finally:
        frozen.resume()
    site.assert_one_result(pk, attempts=2)
    assert site.row(pk) == row


def test_duplicate_delivery(site):
    pk = site.begin("wait")
    with site.second_worker():
        for _ in range(3):
            site.call(inside.deliver, pk)
        site.assert_next_job_runs()  # so the second worker has been through them
        site.switch_on("go on")
        site.ending(pk)
    site.call(inside.deliver, pk)
    site.assert_one_result(pk, attempts=1)


@pytest.mark.parametrize("behaviour", ["kill worker", "kill engine"])
def test_job_that_kills_every_time(site, behaviour):
    site.assert_no_result(site.submit(behaviour), "failed", leases.CRASHED, attempts=leases.MAX_CRASHES)


def test_hung_job(site):
    site.switch_on("short deadline")
    site.ending(pk := site.submit("hang"))
    site.switch_off("short deadline")
    site.assert_no_result(pk, "failed", "stopped at the time limit")


@pytest.mark.parametrize("behaviour", ["endless", "hang"])
def test_cancel(site, behaviour):
    pk = site.begin(behaviour)
    assert site.api.post(f"/summaries/{pk}/cancel").status_code == 200
    site.assert_no_result(pk, "cancelled")


def test_deletion_in_mid_job(site):
    document = site.call(inside.document_of, pk := site.begin("wait"))
    assert (file := site.data_dir / "uploads" / document.hex).exists()
    assert site.api.delete(f"/documents/{document}").status_code == 204
    site.switch_on("go on")
    site.assert_next_job_runs()
    assert (site.row(pk), site.row(document), site.times_stored(pk)) == (None, None, 0)
    assert not file.exists()


def test_missing_model_fails_the_job_that_needs_it(site):
    site.assert_no_result(site.submit("fetch models"), "failed", "absent-model is not a folder")


def test_worker_with_a_missing_model_does_not_start(site):
    command = [sys.executable, MANAGE, "worker", "--queues", "model"]
    done = subprocess.run(command, env=site.environment, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1
    assert "absent-model is not a folder" in done.stderr
    assert "Traceback" not in done.stderr


def test_worker_frozen_while_it_saves_does_not_hold_up_recovery(site):
    if not site.postgres:
        pytest.skip("SQLite has one write lock, which only its holder can give up")
    site.switch_on("short lease")
    frozen = site.worker_of(pk := site.begin("wait"))
    site.switch_off("short lease")
    site.switch_on("freeze in saving")
    site.switch_on("go on")
    try:
        wait_for(lambda: frozen.status() == psutil.STATUS_STOPPED)
        wait_for(lambda: site.row(pk)["status"] == "queued", seconds=20)
    finally:
        frozen.resume()
    site.assert_one_result(pk, attempts=2)


def test_jobs_run_while_the_embedded_broker_is_damaged(site):
    if site.redis:
        pytest.skip("needs the embedded broker")
    pk = site.begin("wait")
    (site.data_dir / "broker.sqlite3").write_bytes(b"damaged" * 1000)
    site.switch_on("go on")
    site.assert_one_result(pk, attempts=1)


def test_a_second_start_on_the_same_folder_stops(site):
    command = [sys.executable, MANAGE, "start", "--port", "0"]
    done = subprocess.run(command, env=site.environment, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "already running on the data folder" in done.stderr
