"""The inside of the engine process: it holds the models and answers one request at a time."""

import os
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from multiprocessing.connection import Connection
from pkgutil import resolve_name
from queue import SimpleQueue
from typing import Any

from summaries.core.errors import SummarizerError
from summaries.core.request import Progress, Reporter
from workers.engine.backends.config import ModelConfig
from workers.processes.failures import UNEXPECTED, describe_for_log


@dataclass(frozen=True)
class Request:
    """A call of an engine function, which also gets `models` and `report`.

    The function goes by name, so that the worker itself never imports the engine's libraries.
    """

    function: str  # as "module:name", within workers.engine
    arguments: dict[str, Any]


@dataclass(frozen=True)
class Cancel:
    pass


@dataclass(frozen=True)
class Failure:
    message: str  # for the user
    log_entry: str = ""


class _Cancelled(BaseException):
    """Not an Exception, so that no handler in the engine swallows it."""


Engine = Callable[[Request, Reporter], Any]
EngineLoader = Callable[[], Engine]


def load_engine(config: ModelConfig, warm: bool) -> Engine:
    from workers.engine.backends.models import Models

    import_module("workers.engine.pipeline")  # takes seconds, so do it before the first job
    models = Models(config)
    if warm:
        # Ignore errors here: the first job that needs the model hits the same one and reports it.
        with suppress(Exception):
            models.warm_up()

    def engine(request: Request, report: Reporter) -> Any:
        function = resolve_name(f"workers.engine.{request.function}")
        return function(**request.arguments, models=models, report=report)

    return engine


def serve(parent: Connection, load: EngineLoader) -> None:
    """Answer each Request with any number of Progress messages, then its result or a Failure."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    requests: SimpleQueue[Request] = SimpleQueue()
    cancelled = threading.Event()
    threading.Thread(target=_listen, args=(parent, requests, cancelled), daemon=True).start()

    def report(progress: Progress) -> None:
        if cancelled.is_set():
            raise _Cancelled
        parent.send(progress)

    engine = load()
    while True:
        parent.send(_answer(engine, requests.get(), report))


def _answer(engine: Engine, request: Request, report: Reporter) -> Any:
    try:
        return engine(request, report)
    except _Cancelled:
        return Failure("Cancelled.")
    except SummarizerError as error:
        return Failure(str(error))
    except Exception as error:
        return Failure(UNEXPECTED, describe_for_log(error))


def _listen(parent: Connection, requests: SimpleQueue[Request], cancelled: threading.Event) -> None:
    try:
        while True:
            message = parent.recv()
            if isinstance(message, Cancel):
                cancelled.set()
            else:
                cancelled.clear()
                requests.put(message)
    except (EOFError, OSError):
        # The pipe closes however the parent ends, kill -9 included.
        os._exit(0)
