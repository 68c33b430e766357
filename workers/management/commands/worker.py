import os
import threading
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from summaries.jobs.heartbeats import live_worker_count
from summaries.jobs.kinds import Queue
from workers.engine.backends.config import ModelConfig
from workers.jobs.consumer import Consumer
from workers.jobs.node import Node
from workers.processes.stop_signals import on_stop_signal
from workers.processes.supervisor import fetch_models


class Command(BaseCommand):
    help = "Run one more worker, on this machine or another."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--queues", help=f"of {','.join(Queue)} (default: all, but read only where the uploads are)"
        )
        parser.add_argument("--device", help="such as cpu or cuda:1 (default: SUMMARIZER_DEVICE)")
        parser.add_argument("--parent", type=int, metavar="PID", help="used by `start`: stop when it ends")

    def handle(
        self, *args: Any, queues: str | None, device: str | None, parent: int | None, **options: Any
    ) -> None:
        named = [] if queues is None else [_queue(name.strip()) for name in queues.split(",")]
        if not parent:
            _check_database()
        if device:
            os.environ["SUMMARIZER_DEVICE"] = device  # so that child processes see it too
        stopping = threading.Event()
        on_stop_signal(stopping.set)
        config = ModelConfig.from_environment()
        # A worker with a wrong model or device would take every job and fail it. `start` has checked already.
        if not parent and (not named or Queue.MODEL in named or config.device not in ("auto", "cpu")):
            fetch_models(stopping)
        if stopping.is_set():
            return
        is_site = bool(parent) or not os.environ.get("DATABASE_URL")
        node = Node(is_site)
        served = named or node.default_queues()
        if Queue.READ in served and not node.has_uploads:
            self.stderr.write(
                "There is no uploads folder here. Files will be left to workers that have them."
            )
        if not parent:
            self.stderr.write(f"Serving {', '.join(served)}.", style_func=str)
        # The engine starts with `python -c`, which would import any random.py in the current folder.
        os.environ["PYTHONSAFEPATH"] = "1"
        Consumer(served, node, config, stopping).run(parent)


def _queue(name: str) -> Queue:
    if name not in list(Queue):
        raise CommandError(f"There is no queue {name!r}. Choose from: {', '.join(Queue)}.")
    return Queue(name)


def _check_database() -> None:
    try:
        live_worker_count()
    except DatabaseError as error:
        cause = str(error).splitlines()[0]
        raise CommandError(f"The database is not ready ({cause}). Has `start` set it up?") from None
