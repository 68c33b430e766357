"""Redis and PostgreSQL go away under a running site."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import psutil
import pytest
import redis

from summaries.http.errors import DATABASE_AWAY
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
    site.redis.restart()
    site.switch_on("go on")
    site.assert_one_result(running, attempts=1)
    site.assert_one_result(waiting, attempts=1)


@contextmanager
def frozen(server):
    processes = [(main := psutil.Process(server.process.pid)), *main.children()]

    def tell_all(act):
        for process in processes:
            with suppress(psutil.NoSuchProcess):  # a connection's process may just have ended
                act(process)

    tell_all(psutil.Process.suspend)
    try:
        yield
    finally:
        tell_all(psutil.Process.resume)


@pytest.mark.parametrize("fault", ["down", "frozen"])
def test_jobs_run_while_redis_is_away(site, fault):
    running, waiting = site.begin("wait"), site.call(inside.submit_many, 30)
    with site.redis.down() if fault == "down" else frozen(site.redis):
        site.switch_on("go on")
        waiting.append(site.submit("fine"))
        wait_for(lambda: not site.call(inside.unfinished))
    assert {site.times_stored(pk) for pk in waiting} == {1}
    site.assert_one_result(running, attempts=1)


def test_messages_are_taken_again_after_redis_stops_under_load(site):
    with redis.from_url(site.redis.url) as client:
        client.lpush("summarizer:extract", *site.call(inside.copies_of_a_message, 300))
        site.redis.restart()
        client.lpush("summarizer:extract", *site.call(inside.copies_of_a_message, 3))
        wait_for(lambda: not client.llen("summarizer:extract"))


def test_redis_down_at_upload(site):
    with site.redis.down():
        pk = upload(site)
    site.assert_one_result(pk, attempts=1)


def test_redis_frozen_at_upload(site):
    with frozen(site.redis):
        pk = upload(site)
    site.assert_one_result(pk, attempts=1)


@pytest.mark.parametrize("fault", ["down", "frozen"])
def test_the_site_says_that_the_database_is_away_and_logs_it_once(site, fault):
    pk, before = site.begin("wait"), site.log()
    with site.postgres.down() if fault == "down" else frozen(site.postgres), ThreadPoolExecutor(6) as pool:
        login = {"Cookie": "summarizer_session=" + "a" * 32}
        paths = ["/summaries", f"{site.url}/healthz", f"{site.url}/history/"] * 2
        *_, api, health, page = pool.map(lambda path: site.api.get(path, headers=login), paths)
    assert [(one.status_code, one.json()) for one in (api, health)] == [(503, {"detail": DATABASE_AWAY})] * 2
    assert (page.status_code, "cannot reach its database" in page.text) == (503, True)
    site.switch_on("go on")
    site.assert_one_result(pk, attempts=1)
    assert len(site.log().removeprefix(before).splitlines()) <= 1
    assert "The database is not answering" in site.log()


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
        time.sleep(2)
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


def test_database_frozen_past_the_lease(site):
    site.switch_on("short lease")
    pk = site.begin("wait")
    with frozen(site.postgres):
        time.sleep(3)
    time.sleep(1)
    site.switch_off("short lease")
    site.switch_on("go on")
    site.assert_one_result(pk, attempts=1)
