"""Throwaway Redis and PostgreSQL servers on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import DEVNULL

import psycopg
import redis

from tests.live_site import wait_for

REDIS = shutil.which("redis-server")
POSTGRES = shutil.which("postgres") or max(Path("/usr/lib/postgresql").glob("*/bin/postgres"), default=None)


class Server:
    def __init__(self, url, command, ping, user=None):
        self.url, self._command, self._ping, self._user = url, command, ping, user

    def __enter__(self):
        self.process = subprocess.Popen(
            self._command, user=self._user, cwd="/", stdout=DEVNULL, stderr=DEVNULL
        )
        wait_for(self._answers)
        return self

    def __exit__(self, *_):
        self.process.send_signal(signal.SIGCONT)
        self.process.send_signal(signal.SIGINT)
        self.process.wait(30)

    @contextmanager
    def down(self):
        self.__exit__()
        try:
            yield
        finally:
            self.__enter__()

    def restart(self):
        with self.down():
            pass

    def _answers(self):
        assert self.process.poll() is None, f"{self._command} ended"
        with suppress(redis.RedisError, psycopg.OperationalError):
            self._ping(self.url)
            return True
        return False


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return str(listener.getsockname()[1])


def redis_server():
    port = free_port()
    command = [REDIS, "--bind", "127.0.0.1", "--port", port, "--save", "", "--loglevel", "warning"]
    return Server(f"redis://127.0.0.1:{port}/0", command, lambda url: redis.from_url(url).ping())


@contextmanager
def postgres_server():
    user = "nobody" if os.getuid() == 0 else None  # PostgreSQL refuses to run as root
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)
        initdb = [Path(POSTGRES).with_name("initdb"), folder, "-U", "test", "-A", "trust", "-E", "UTF8", "-N"]
        subprocess.run(initdb, user=user, cwd="/", check=True, stdout=DEVNULL)
        command = [POSTGRES, "-D", folder, "-h", "127.0.0.1", "-p", port, "-k", "", "-F"]
        url = f"postgresql://test@127.0.0.1:{port}/postgres"
        with Server(url, command, lambda url: psycopg.connect(url).close(), user) as server:
            yield server
