from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from summaries import selectors
from summaries.core.errors import InputError
from summaries.core.trained import recorded_name
from summaries.services import trained


class Command(BaseCommand):
    help = "List the site's trained models, add one from a folder, or remove one."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        action = parser.add_mutually_exclusive_group()
        action.add_argument("--add", type=Path, metavar="DIR", help="a folder that `train` wrote")
        action.add_argument("--remove", metavar="NAME", help="finished summaries stay; queued ones fail")
        parser.add_argument("--name", help="for --add; by default the folder's name")

    def handle(self, *args: Any, **given: Any) -> None:
        if given["name"] is not None and not given["add"]:
            raise CommandError("--name goes with --add.")
        try:
            call_command("migrate", interactive=False, verbosity=0)
            if given["add"]:
                self._add(given["add"], given["name"])
            elif given["remove"] is not None:
                self._remove(given["remove"])
            else:
                self._list()
        except InputError as error:
            raise CommandError(str(error)) from None
        except DatabaseError as error:
            raise CommandError(f"The database could not be used: {str(error).splitlines()[0]}") from None

    def _list(self) -> None:
        models = selectors.trained_models()
        width = max((len(model.name) for model in models), default=0)
        for name, subject, version, created_at in models:
            self.stdout.write(f"{name:{width}}  {subject:12}  {version}  {created_at:%Y-%m-%d %H:%M} UTC")
        if not models:
            self._say("There are no trained models. Make one with `train`.")

    def _add(self, folder: Path, name: str | None) -> None:
        from workers.engine.backends.checkpoints import read_folder  # the engine is slow to import

        weights = read_folder(folder)
        model = trained.publish(name or weights.name, weights)
        self._say(f"Every user of the site can now choose {recorded_name(model.name, model.version)}.")

    def _remove(self, name: str) -> None:
        trained.remove(name)
        self._say(f"Removed {name} from the site.")
        if (folder := settings.DATA_DIR / "trained" / name).exists():
            self._say(f"The folder that `train` wrote is still in {folder}")

    def _say(self, message: str) -> None:
        self.stderr.write(message, style_func=str)
