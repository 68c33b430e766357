from typing import Any

from django.core.management.base import BaseCommand, CommandError

from summaries.core.errors import SummarizerError


class EngineCommand(BaseCommand):
    """A command that needs no database, and reports a refusal as one line."""

    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except SummarizerError as error:
            raise CommandError(str(error)) from error
