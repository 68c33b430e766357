import os
import threading
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from summaries.services.broker import Queue
from summaries.services.workers import live_worker_count
from workers.consumer import Consumer
from workers.engine.backends.config import ModelConfig
from workers.stop_signals import on_stop_signal
from workers.supervisor import fetch_models


class Command(BaseCommand):
    help = "Run a worker, which does one job at a time."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--queues", default=",".join(Queue), help="default: %(default)s")
        parser.add_argument("--device", help="such as cpu or cuda:1 (default: SUMMARIZER_DEVICE)")
        parser.add_argument("--parent", type=int, metavar="PID", help="used by `start`: stop when it ends")

    def handle(self, *args: Any, queues: str, device: str | None, parent: int | None, **options: Any) -> None:
        names = [name.strip() for name in queues.split(",")]
        for name in names:
            if name not in list(Queue):
                raise CommandError(f"There is no queue {name!r}. Choose from: {', '.join(Queue)}.")
        _check_database()
        if device:
            os.environ["SUMMARIZER_DEVICE"] = device  # so that child processes see it too
        stopping = threading.Event()
        on_stop_signal(stopping.set)
        # A worker with a wrong model or device would take every job and fail it. `start` has checked already.
        if Queue.MODEL in names and not parent:
            fetch_models(stopping)
        if not stopping.is_set():
            # The engine starts with `python -c`, which would import any random.py in the current folder.
            os.environ["PYTHONSAFEPATH"] = "1"
            Consumer(names, ModelConfig.from_environment(), stopping).run(parent)


def _check_database() -> None:
    try:
        live_worker_count()
    except DatabaseError as error:
        cause = str(error).splitlines()[0]
        raise CommandError(f"The database is not ready ({cause}). Has `start` set it up?") from None
