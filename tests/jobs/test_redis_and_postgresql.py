import signal

import pytest

from tests.jobs import rows, servers
from tests.jobs.test_start import wait_for_status, worker_of
from tests.live_site import LiveSite, wait_for

pytestmark = pytest.mark.skipif(
    not (servers.REDIS and servers.POSTGRES), reason="needs redis-server and PostgreSQL installed"
)


def test_jobs_survive_a_frozen_redis_and_restarts_of_both_servers(tmp_path):
    with (
        servers.redis_server() as redis,
        servers.postgres_server() as postgres,
        LiveSite(tmp_path, REDIS_URL=redis.url, DATABASE_URL=postgres.url) as site,
    ):
        assert wait_for_status(site, site.call(rows.submit, "lead"), "succeeded", "failed")["error"] == ""
        assert list(site.data_dir.glob("*.sqlite3")) == []

        # A paused engine keeps the next job running across the restart, with no model to wait for.
        children = worker_of(site, "read,extract").children()
        engine = next(child for child in children if "--multiprocessing-fork" in child.cmdline())
        engine.suspend()
        redis.process.send_signal(signal.SIGSTOP)
        pk = site.call(rows.submit, "lead")
        assert site.call(rows.summary_row, pk)["status"] == "queued"
        redis.restart()

        wait_for_status(site, pk, "running")
        postgres.restart()
        engine.resume()
        assert wait_for_status(site, pk, "succeeded", "failed")["error"] == ""
        assert wait_for_status(site, site.call(rows.submit, "lead"), "succeeded", "failed")["error"] == ""
        wait_for(lambda: site.call(rows.live_workers) == 2)
