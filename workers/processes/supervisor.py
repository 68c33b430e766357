"""Running other commands of this program as child processes."""

import logging
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from django.core.management.base import CommandError
from django.db import close_old_connections

from summaries.jobs import heartbeats, outages
from summaries.jobs.kinds import Queue

logger = logging.getLogger(__name__)

RESTART_SECONDS = 5  # the least time between two starts, in case a worker cannot start at all
STOP_SECONDS = 5


def start_command(*arguments: str) -> subprocess.Popen[bytes]:
    """Run another command of this program, out of reach of the terminal's Ctrl-C."""
    command = [sys.executable, sys.argv[0], *arguments]
    return subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=sys.stderr, start_new_session=True)


def stop_processes(processes: Sequence[subprocess.Popen[bytes]]) -> None:
    for process in processes:
        _signal_group(process, signal.SIGTERM)
    deadline = time.monotonic() + STOP_SECONDS
    for process in processes:
        try:
            process.wait(max(0, deadline - time.monotonic()))
        except subprocess.TimeoutExpired:
            _signal_group(process, signal.SIGKILL)
            process.wait()


def fetch_models(stopping: threading.Event) -> None:
    """Run `fetch_models` in a subprocess, which keeps the model libraries out of the caller's memory."""
    process = start_command("fetch_models")
    with _ending_with_us(process):
        while process.poll() is None:
            time.sleep(0.1)
            if stopping.is_set():
                stop_processes([process])
                return
    if process.returncode:
        raise CommandError("Not started, because the models are not ready.")


@contextmanager
def _ending_with_us(process: subprocess.Popen[bytes]) -> Iterator[None]:
    """Stop `process` if this one dies, even by SIGKILL: a shell waits for our pipe to close."""
    command = ["/bin/sh", "-c", f"read line; kill -s TERM -- -{process.pid}"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True) as watcher:
        try:
            yield
        finally:
            if process.poll() is not None:
                watcher.kill()


def _signal_group(process: subprocess.Popen[bytes], number: signal.Signals) -> None:
    if process.poll() is None:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, number)


class SupervisedWorker:
    def __init__(self, *queues: Queue) -> None:
        self._queues = ",".join(queues)
        self._start()

    def restart_if_dead(self) -> None:
        if self.process.poll() is None:
            return
        self.forget()
        if time.monotonic() - self._started >= RESTART_SECONDS:
            logger.warning(
                "The %s worker ended with status %s. Starting another.", self._queues, self.process.returncode
            )
            self._start()

    def forget(self) -> None:
        with outages.unless_database_is_away():  # then its row and lease run out by themselves
            close_old_connections()
            heartbeats.record_death(self.process.pid)

    def _start(self) -> None:
        self.process = start_command("worker", "--queues", self._queues, "--parent", str(os.getpid()))
        self._started = time.monotonic()
