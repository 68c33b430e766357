"""A live site whose workers are real, and whose engine does as the test says."""

import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx2
import psutil
import pytest

from tests.faults import inside
from tests.jobs import servers
from tests.live_site import MANAGE, LiveSite, wait_for

SWITCHES = ("go on", "short lease", "short deadline", "freeze in saving")


class RiggedSite(LiveSite):
    manage = Path(__file__).with_name("manage.py")
    redis = postgres = None

    def switch_on(self, name):
        assert name in SWITCHES
        (self.data_dir / name).touch()

    def switch_off(self, *names):
        for name in names:
            (self.data_dir / name).unlink(missing_ok=True)

    def submit(self, behaviour):
        return self.call(inside.submit, behaviour)

    def begin(self, behaviour):
        """Returns once the engine is at work on the job."""
        pk = self.submit(behaviour)
        wait_for(lambda: self.row(pk)["preview"])
        return pk

    def row(self, pk):
        return self.call(inside.row, pk)

    def worker_of(self, pk):
        return psutil.Process(wait_for(lambda: self.call(inside.worker_pid, pk)))

    def times_stored(self, pk):
        journal = self.data_dir / "stored"
        return journal.read_text().count(str(pk)) if journal.exists() else 0

    def ending(self, pk):
        wait_for(lambda: self.row(pk)["status"] not in ("queued", "running"), seconds=45)
        return self.row(pk)

    def assert_next_job_runs(self):
        assert self.ending(self.submit("fine"))["status"] == "succeeded"

    def assert_one_result(self, pk, attempts):
        row = self.ending(pk)
        assert (row["status"], row["error"], row["attempt"]) == ("succeeded", "", attempts)
        self.assert_next_job_runs()
        assert (self.row(pk), self.times_stored(pk)) == (row, 1)

    def assert_no_result(self, pk, status, message="", attempts=1):
        row = self.ending(pk)
        assert (row["status"], row["result"], row["attempt"]) == (status, None, attempts)
        assert message in row["error"]
        self.assert_next_job_runs()
        assert (self.row(pk), self.times_stored(pk)) == (row, 0)

    @contextmanager
    def second_worker(self):
        command = [sys.executable, self.manage, "worker", "--queues", "extract"]
        with subprocess.Popen(command, env=self.environment) as process:
            try:
                wait_for(lambda: process.pid in self.call(inside.worker_pids))
                yield
            finally:
                process.terminate()


@contextmanager
def rigged_site(folder, on_servers):
    if on_servers and not (servers.REDIS and servers.POSTGRES):
        pytest.skip("needs redis-server and PostgreSQL installed")
    with ExitStack() as stack:
        site = RiggedSite(
            folder,
            DATABASE_URL="",
            PYTHONPATH=os.pathsep.join([str(MANAGE.parent), *filter(None, [os.environ.get("PYTHONPATH")])]),
            HF_HUB_OFFLINE="1",
            SUMMARIZER_EMBEDDER=str(folder / "absent-model"),
        )
        if on_servers:
            site.redis = stack.enter_context(servers.redis_server())
            site.postgres = stack.enter_context(servers.postgres_server())
            site.environment |= {"REDIS_URL": site.redis.url, "DATABASE_URL": site.postgres.url}
        stack.enter_context(site)
        headers = {"Authorization": f"Bearer {site.call(inside.token)}"}
        api = httpx2.Client(base_url=f"{site.url}/api/v1", headers=headers, trust_env=False, timeout=20)
        site.api = stack.enter_context(api)
        yield site
