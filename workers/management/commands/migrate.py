from typing import Any

from django.conf import settings
from django.core.management.commands import migrate
from filelock import FileLock


class Command(migrate.Command):
    """Django's migrate under a file lock, since two commands may start at once on a fresh data folder."""

    def execute(self, *args: Any, **options: Any) -> str | None:
        with FileLock(settings.DATA_DIR / "migrate.lock"):
            return super().execute(*args, **options)
