"""`reset_password`: the way back in for an owner who has lost their password."""

from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from summaries.services import links


class Command(BaseCommand):
    help = "Print a one-time link with which a user chooses a new password."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("user", nargs="?", help="default: the site's owner")
        parser.add_argument("--port", type=int, default=8000, help="of the site, without SUMMARIZER_URL")

    def handle(self, *args: Any, user: str | None, port: int, **options: Any) -> None:
        wanted = {"username": User.normalize_username(user)} if user else {"is_superuser": True}
        try:
            person = User.objects.filter(is_active=True, **wanted).order_by("pk").first()
        except DatabaseError as error:
            cause = str(error).splitlines()[0]
            raise CommandError(f"The database is not ready ({cause}). Has `start` set it up?") from None
        if person is None:
            raise CommandError(
                f"There is no user {user!r}." if user else "There is no owner yet. Run `start`."
            )
        self.stderr.write(f"This link sets the password of {person.username}, once, within a day:", str)
        self.stdout.write(f"{settings.PUBLIC_URL or f'http://127.0.0.1:{port}'}{links.offer_reset(person)}")
