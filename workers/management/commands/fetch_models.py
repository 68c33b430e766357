from typing import Any

from workers.engine.backends.config import ModelConfig
from workers.engine.backends.models import Models
from workers.management.base import EngineCommand


class Command(EngineCommand):
    help = "Download and convert the configured models, unless that has been done."

    def handle(self, *args: Any, **options: Any) -> None:
        Models(ModelConfig.from_environment()).fetch()
        self.stderr.write("The models are ready.", style_func=str)
