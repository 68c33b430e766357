"""A real `start` as a subprocess, with a data folder and a port of its own."""

import hashlib
import multiprocessing
import os
import re
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path

import django
import psutil
import psycopg
from django.db import connection

MANAGE = Path(__file__).parent.parent / "manage.py"


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.05)
    return value


def wait_until_gone(processes):
    def is_gone(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_for(lambda: all(map(is_gone, processes)), seconds=30)


def _database_for(folder, server_url):
    name = f"site_{hashlib.sha256(bytes(folder)).hexdigest()[:16]}"
    with psycopg.connect(server_url, autocommit=True) as server, suppress(psycopg.errors.DuplicateDatabase):
        server.execute(f"CREATE DATABASE {name}")
    return f"{server_url.rpartition('/')[0]}/{name}"


def _become_part_of_site(environment):
    os.environ.update(environment, DJANGO_SETTINGS_MODULE="summarizer_site.settings")
    django.setup()


def _call_and_disconnect(function, *args):
    try:
        return function(*args)
    finally:
        connection.close()


class LiveSite:
    """Gives `url` (no closing slash), `setup_url` (None once there is an owner) and `data_dir`."""

    manage = MANAGE

    def __init__(self, folder, writes=True, **environment):
        """Without `writes` there is no model worker, which takes long to start."""
        self._workers = [] if writes else ["--workers", "read,extract"]
        if "DATABASE_URL" not in environment and (server_url := os.environ.get("TEST_POSTGRESQL")):
            environment["DATABASE_URL"] = _database_for(folder, server_url)
        self.data_dir = folder / "site data"
        self.log_path = folder / "start.log"
        self.environment = os.environ | {"SUMMARIZER_DATA_DIR": str(self.data_dir)} | environment

    def __enter__(self):
        self._insider = ProcessPoolExecutor(
            1, multiprocessing.get_context("spawn"), _become_part_of_site, (self.environment,)
        )
        with self.log_path.open("w") as log:
            self.process = subprocess.Popen(
                [sys.executable, self.manage, "start", "--port", "0", *self._workers],
                cwd=self.log_path.parent,
                env=self.environment,
                stdout=log,
                stderr=log,
            )
        try:
            # The first run downloads the test models.
            self.url = wait_for(self._announced_url, seconds=600)
        except BaseException:
            self.__exit__()
            raise
        link = re.search(r"one-time link: (\S+)", self.log())
        self.setup_url = link and link[1]
        return self

    def __exit__(self, *_):
        self._insider.shutdown()
        self.process.terminate()
        self.process.wait(30)
        print(self.log())  # shown when a test fails
        assert "leaked semaphore" not in self.log()

    def call(self, function, *args):
        """Run a function against this site's database and broker."""
        return self._insider.submit(_call_and_disconnect, function, *args).result(60)

    def log(self):
        return self.log_path.read_text()

    def _announced_url(self):
        assert self.process.poll() is None, self.log()
        found = re.search(r"running at (\S+)/ ", self.log())
        return found and found[1]
