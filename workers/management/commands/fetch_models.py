import os
from argparse import ArgumentParser
from typing import Any

from workers.engine.backends.config import ModelConfig
from workers.engine.backends.hub import remove_own_parts
from workers.engine.backends.models import Models
from workers.engine.backends.store import int8_folder
from workers.management.base import EngineCommand
from workers.processes.stop_signals import on_stop_signal


class Command(EngineCommand):
    help = "Download and convert the configured models, unless that has been done."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--transcriber", action="store_true", help="also the model for recordings")

    def handle(self, *args: Any, **options: Any) -> None:
        on_stop_signal(_give_up)
        Models(config := ModelConfig.from_environment()).fetch()
        if options["transcriber"]:
            int8_folder(config.transcriber, config.cache_path)
        self.stderr.write("The models are ready.", style_func=str)


def _give_up() -> None:
    remove_own_parts()
    os._exit(1)  # a plain exit would wait for the downloads to finish
