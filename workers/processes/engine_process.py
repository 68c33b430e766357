"""The worker's handle on its engine process.

Models run in a process of their own so that a native call cannot starve the job's lease, a hung job can be
stopped, and running out of memory does not take the worker down.
"""

import logging
import multiprocessing
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

from summaries.core.errors import SummarizerError
from summaries.core.request import Progress, Reporter
from workers.processes.engine_child import Cancel, EngineLoader, Failure, Request, serve

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.2
CANCEL_GRACE_SECONDS = 10.0  # about what loading the models again would cost
_SILENCE = object()  # None is an answer


class EngineCrashed(Exception):
    pass


class EngineProcess:
    _pipe: Connection

    def __init__(self, load: EngineLoader) -> None:
        self._load = load
        self._process: BaseProcess | None = None
        self._busy = False

    def start(self) -> None:
        """Start the process unless it is running. Models load in the background."""
        if self._process and self._process.is_alive():
            return
        self.stop()
        context = multiprocessing.get_context("spawn")
        self._pipe, child_end = context.Pipe()
        self._process = context.Process(target=serve, args=(child_end, self._load), name="engine")
        self._process.start()
        child_end.close()

    def stop(self) -> None:
        if self._process:
            self._process.kill()
            self._process.join()
            self._pipe.close()
        self._process = None
        self._busy = False

    def ask(self, request: Request, report: Reporter, tick: Callable[[], None]) -> Any:
        """`report` or `tick` may raise to abandon the work, which then runs on until `settle`."""
        self.settle(tick)
        self.start()
        self._busy = True
        try:
            self._pipe.send(request)
        except OSError:
            raise self._crashed() from None
        while True:
            tick()
            match self._receive():
                case Progress() as progress:
                    report(progress)
                case Failure(message, log_entry):
                    if log_entry:
                        logger.error("The engine failed with %s", log_entry)
                    raise SummarizerError(message)
                case answer if not self._busy:
                    return answer

    def settle(self, tick: Callable[[], None]) -> None:
        """End abandoned work. Cancel it first, which keeps the models loaded; restart if that times out."""
        if not self._busy:
            return
        deadline = time.monotonic() + CANCEL_GRACE_SECONDS
        with suppress(OSError, EngineCrashed):
            self._pipe.send(Cancel())
            while self._busy and time.monotonic() < deadline:
                tick()
                self._receive()
        if self._busy:
            self.stop()
        self.start()

    def _receive(self) -> Any:
        try:
            message = self._pipe.recv() if self._pipe.poll(TICK_SECONDS) else _SILENCE
        except (EOFError, OSError):
            raise self._crashed() from None
        if not (message is _SILENCE or isinstance(message, Progress)):
            self._busy = False
        return message

    def _crashed(self) -> EngineCrashed:
        self.stop()
        return EngineCrashed()
