"""The inside of the engine process: it holds the models and answers one request at a time."""

import os
import signal
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from queue import SimpleQueue

from summaries.core.analysis import DocumentAnalysis, Pairing
from summaries.core.document import Document
from summaries.core.errors import SummarizerError
from summaries.core.request import Options, Progress, Reporter
from summaries.core.summary import Summary
from summaries.core.weights import Weights
from workers.engine.backends.config import ModelConfig
from workers.failures import UNEXPECTED, describe_for_log


@dataclass(frozen=True)
class SummaryRequest:
    documents: Sequence[Document]
    method: str
    options: Options
    trained: Sequence[Weights] = ()


@dataclass(frozen=True)
class AnalysisRequest:
    document: Document


@dataclass(frozen=True)
class PairingRequest:
    documents: Sequence[Document]


Request = SummaryRequest | AnalysisRequest | PairingRequest
Answer = Summary | DocumentAnalysis | Pairing


@dataclass(frozen=True)
class Cancel:
    pass


@dataclass(frozen=True)
class Failure:
    message: str  # for the user
    log_entry: str = ""


class _Cancelled(BaseException):
    """Not an Exception, so that no handler in the engine swallows it."""


Engine = Callable[[Request, Reporter], Answer]
EngineLoader = Callable[[], Engine]


def load_engine(config: ModelConfig, warm: bool) -> Engine:
    from workers.engine.analysis.document import analyse
    from workers.engine.analysis.pairing import pair_collection
    from workers.engine.backends.models import Models
    from workers.engine.pipeline import summarize

    models = Models(config)
    if warm:
        # The first job that needs the model meets the same error, and has a user to tell.
        with suppress(Exception):
            models.warm_up()

    def engine(request: Request, report: Reporter) -> Answer:
        match request:
            case SummaryRequest(documents, method, options, trained):
                return summarize(documents, method, options, models, report, trained=trained)
            case AnalysisRequest(document):
                return analyse(document, models, report)
            case PairingRequest(documents):
                return pair_collection(documents, models, report)

    return engine


def serve(parent: Connection, load: EngineLoader) -> None:
    """Answer each Request with any number of Progress messages, then one Answer or Failure."""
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


def _answer(engine: Engine, request: Request, report: Reporter) -> Answer | Failure:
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
