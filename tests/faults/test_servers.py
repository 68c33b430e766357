"""Redis and PostgreSQL go away under a running site."""

import signal

import pytest

from tests.faults import inside
from tests.faults.rigged_site import rigged_site
from tests.live_site import wait_for, wait_until_gone


@pytest.fixture(scope="module")
def shared_site(tmp_path_factory):
    with rigged_site(tmp_path_factory.mktemp("site"), on_servers=True) as site:
        yield site


def upload(site):
    response = site.api.post("/documents", files={"file": ("ferry.txt", b"The pier is shut.")})
    assert (response.status_code, response.json()["status"]) == (201, "queued")
    return response.json()["id"]


def test_redis_restarted_empty(site):
    running, waiting = site.begin("wait"), site.submit("fine")
    assert site.call(inside.waiting_messages) > 0
    site.redis.restart()
    site.switch_on("go on")
    site.assert_one_result(running, attempts=1)
    site.assert_one_result(waiting, attempts=1)


def test_redis_down_at_upload(site):
    with site.redis.down():
        pk = upload(site)
    site.assert_one_result(pk, attempts=1)


def test_redis_frozen_at_upload(site):
    site.redis.process.send_signal(signal.SIGSTOP)
    try:
        pk = upload(site)
    finally:
        site.redis.process.send_signal(signal.SIGCONT)
    site.assert_one_result(pk, attempts=1)


def test_database_restarted_in_mid_job(site):
    pk = site.begin("wait")
    site.postgres.restart()
    renewed = site.row(pk)["lease_until"]
    wait_for(lambda: site.row(pk)["lease_until"] > renewed)
    site.switch_on("go on")
    site.assert_one_result(pk, attempts=1)
    site.assert_one_result(upload(site), attempts=1)


def test_database_down_when_the_result_is_ready(site):
    pk = site.begin("wait")
    with site.postgres.down():
        site.switch_on("go on")
        wait_for(lambda: f"Job {pk} is waiting for the database" in site.log())
    site.assert_one_result(pk, attempts=1)


def test_worker_killed_while_the_database_is_down(site):
    site.switch_on("short lease")  # `start` cannot record the death, so the job waits for its lease
    worker = site.worker_of(pk := site.begin("wait"))
    site.switch_off("short lease")
    restarts = site.log().count("Starting another")
    with site.postgres.down():
        worker.kill()
        wait_until_gone([worker])
        wait_for(lambda: site.log().count("Starting another") > restarts)
    site.switch_on("go on")
    site.assert_one_result(pk, attempts=2)
