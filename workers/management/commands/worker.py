from dataclasses import replace
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from summaries.core.errors import SummarizerError
from summaries.services.broker import Queue
from summaries.services.workers import live_worker_count
from workers.consumer import consume
from workers.engine.backends.config import ModelConfig


class Command(BaseCommand):
    help = "Run a worker, which does one job at a time."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--queues", default=",".join(Queue), help="default: %(default)s")
        parser.add_argument("--device", help="such as cpu or cuda:1 (default: SUMMARIZER_DEVICE)")
        parser.add_argument("--parent", type=int, metavar="PID", help="stop when this parent process ends")

    def handle(self, *args: Any, queues: str, device: str | None, parent: int | None, **options: Any) -> None:
        names = [name.strip() for name in queues.split(",")]
        for name in names:
            if name not in list(Queue):
                raise CommandError(f"There is no queue {name!r}. Choose from: {', '.join(Queue)}.")
        try:
            config = ModelConfig.from_environment()
            if device:
                config = replace(config, device=device)
            live_worker_count()
        except SummarizerError as error:
            raise CommandError(error) from None
        except DatabaseError as error:
            cause = str(error).splitlines()[0]
            raise CommandError(f"The database is not ready ({cause}). Has `start` set it up?") from None
        consume(names, config, parent)
