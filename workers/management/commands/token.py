from typing import Any
from uuid import UUID

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError, CommandParser

from summaries import selectors
from summaries.services import tokens
from workers.management.base import migrate


class Command(BaseCommand):
    help = "Print a new API token for a user, or list or revoke their tokens."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("user")
        parser.add_argument("--name", default="Command line", help="what the new token is for")
        action = parser.add_mutually_exclusive_group()
        action.add_argument("--create", action="store_true", help="add the user if missing")
        action.add_argument("--list", action="store_true", help="print each token's id, dates and name")
        action.add_argument("--revoke", metavar="ID", type=UUID, help="an id from --list")

    def handle(self, *args: Any, **options: Any) -> None:
        name = options["name"].strip()
        if not (0 < len(name) <= tokens.MAX_NAME_CHARACTERS and name.isprintable()):
            raise CommandError(
                f"A token's name must be 1 to {tokens.MAX_NAME_CHARACTERS} printable characters."
            )
        username = _valid_username(options["user"])
        migrate()
        user = _find_user(username, options["create"])
        if options["list"]:
            self._list(user)
        elif options["revoke"]:
            if not tokens.revoke_token(user, options["revoke"]):
                raise CommandError(f"{username} has no token with the id {options['revoke']}. See --list.")
        elif user.is_active:
            self.stdout.write(tokens.create_token(user, name))
        else:
            raise CommandError(f"{username} is inactive, so a token would be refused.")

    def _list(self, user: User) -> None:
        for token in selectors.tokens_of(user):
            used = f"used {token.used_at:%Y-%m-%d}" if token.used_at else "never used"
            name = "".join(filter(str.isprintable, token.name))
            self.stdout.write(f"{token.id}  made {token.created_at:%Y-%m-%d}  {used:15}  {name}")


def _valid_username(given: str) -> str:
    try:
        return str(User._meta.get_field("username").clean(User.normalize_username(given), None))
    except ValidationError as error:
        raise CommandError(f"{given!r} cannot be a user's name. {error.messages[0]}") from None


def _find_user(username: str, create: bool) -> User:
    if create:
        # An ordinary user with no password, so the link that creates the owner is untouched.
        return User.objects.get_or_create(username=username, defaults={"password": make_password(None)})[0]
    if user := User.objects.filter(username=username).first():
        return user
    raise CommandError(f"There is no user {username}. Add --create to make one.")
