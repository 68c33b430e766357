"""The inside of the engine process: it holds the models, and answers each request in a thread."""

import logging
import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from multiprocessing.connection import Connection
from pkgutil import resolve_name
from typing import Any, Protocol

from summaries.core.errors import GpuMemoryError, ModelError, SummarizerError, first_line
from summaries.core.request import Progress, Reporter
from workers.engine.backends.batching import WAIT_SECONDS, while_waiting
from workers.engine.backends.config import ModelConfig
from workers.engine.backends.devices import check_device_name, is_gpu_failure, is_out_of_memory
from workers.processes.failures import UNEXPECTED, describe_for_log
from workers.processes.messages import Answer, Cancel, Device, Failure, GpuFailed, Request

logger = logging.getLogger(__name__)
_NO_MEMORY = "The GPU has too little free memory."


class Engine(Protocol):
    @property
    def device(self) -> Device: ...

    def answer(self, request: Request, report: Reporter) -> Any: ...


EngineLoader = Callable[[bool], Engine]  # given whether to keep off the GPU


class _Cancelled(BaseException):
    """Not an Exception, so that no handler in the engine swallows it."""


class ModelEngine:
    def __init__(self, config: ModelConfig, warm: bool, on_cpu: bool) -> None:
        from workers.engine.backends.models import Models

        import_module("workers.engine.pipeline")  # takes seconds, so do it before the first job
        logging.getLogger(Models.__module__).disabled = True  # the worker logs the state of the GPU
        self._models = Models(config.on_cpu() if on_cpu else config)
        self._alone = threading.Lock()
        try:
            check_device_name(self._models.config.device)
        except ModelError as error:  # the card was there when the worker started
            self._models.leave_gpu(str(error))
        try:
            self._models.warm_up(embedder_only=not warm)
        except Exception as error:  # not the GPU's fault, so the first job meets it again and reports it
            logger.warning("The models could not be loaded: %s", first_line(error))

    @property
    def device(self) -> Device:
        models = self._models
        return Device(
            models.device if models.is_warm else "cpu",
            models.gpu_fault,
            tuple(models.notices),
            models.warm_languages,
        )

    def answer(self, request: Request, report: Reporter) -> Any:
        function = resolve_name(f"workers.engine.{request.function}")
        with self._turn():
            return function(**request.arguments, models=self._models, report=report)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """On Apple's GPU even a question, which has a place of its own, must wait for the running job."""
        if self.device.name != "mps":
            yield
            return
        while not self._alone.acquire(timeout=WAIT_SECONDS):
            while_waiting.get()()
        try:
            yield
        finally:
            self._alone.release()


class _Server:
    _engine: Engine

    def __init__(self, parent: Connection) -> None:
        self._parent, self._sending, self._loaded = parent, threading.Lock(), threading.Event()
        self._cancelled: dict[int, threading.Event] = {}  # by running request

    def load(self, load: EngineLoader, on_cpu: bool) -> None:
        self._engine = load(on_cpu)
        self._send(0, self._engine.device)
        self._loaded.set()

    def listen(self) -> None:
        try:
            while True:
                self._take(*self._parent.recv())
        finally:
            # The pipe closes however the parent ends, kill -9 included.
            os._exit(0)

    def _take(self, number: int, message: Request | Cancel) -> None:
        if isinstance(message, Request):
            self._cancelled[number] = threading.Event()
            threading.Thread(target=self._run, args=(number, message), daemon=True).start()
        elif cancelled := self._cancelled.get(number):
            cancelled.set()

    def _run(self, number: int, request: Request) -> None:
        outcome = self._outcome(number, request)
        del self._cancelled[number]
        if self._loaded.is_set():
            self._send(0, self._engine.device)
        self._send(number, outcome)

    def _outcome(self, number: int, request: Request) -> Answer | Failure | GpuFailed:
        def check() -> None:
            if self._cancelled[number].is_set():
                raise _Cancelled

        def report(progress: Progress) -> None:
            check()
            self._send(number, progress)

        while_waiting.set(check)
        try:
            while not self._loaded.wait(0.2):
                check()
            return Answer(self._engine.answer(request, report))
        except _Cancelled:
            return Failure("Cancelled.")
        except SummarizerError as error:
            return Failure(
                str(error), was_crowded=isinstance(error, GpuMemoryError) and len(self._cancelled) > 1
            )
        except BaseException as error:  # a library in Rust panics with one, and the job would wait for ever
            if is_out_of_memory(error):
                return Failure(_NO_MEMORY, was_crowded=len(self._cancelled) > 1)
            if is_gpu_failure(error):
                return GpuFailed(first_line(error))
            return Failure(UNEXPECTED, describe_for_log(error))

    def _send(self, number: int, message: object) -> None:
        with self._sending:
            self._parent.send((number, message))


def serve(parent: Connection, load: EngineLoader, on_cpu: bool) -> None:
    """Answer each Request with any number of Progress messages, and then its outcome."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    server = _Server(parent)
    (listener := threading.Thread(target=server.listen, daemon=True)).start()
    server.load(load, on_cpu)
    listener.join()
