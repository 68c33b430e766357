"""One-time links, which invite a person or let one choose a new password. Only a digest is stored."""

import secrets
from datetime import timedelta
from uuid import UUID

from axes.utils import reset as forget_failed_logins
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from summaries.models import AccountLink
from summaries.services.tokens import digest

MAX_NOTE_CHARACTERS = 100
INVITATION_LASTS = timedelta(days=7)
RESET_LASTS = timedelta(days=1)


def invite(note: str) -> str:
    """The link's path."""
    return _create(INVITATION_LASTS, note=note)


@transaction.atomic
def offer_reset(user: User) -> str:
    """Like `invite`, for a password reset. Replaces earlier links; the old password works until used."""
    AccountLink.objects.filter(user=user).delete()
    return _create(RESET_LASTS, user=user)


def open_links() -> QuerySet[AccountLink]:
    return AccountLink.objects.filter(expires_at__gt=timezone.now()).select_related("user")


def find(token: str) -> AccountLink | None:
    return open_links().filter(sha256=digest(token)).first()


def withdraw(link_id: UUID) -> bool:
    """Delete the link. Returns whether it existed, so that only one of two concurrent uses succeeds."""
    return AccountLink.objects.filter(pk=link_id).delete()[0] > 0


@transaction.atomic
def accept(link: AccountLink, username: str, password: str) -> User | None:
    """None if the link has been used meanwhile."""
    if not withdraw(link.pk):
        return None
    if link.user is None:
        return User.objects.create_user(username, password=password)
    set_password(link.user, password)
    return link.user


@transaction.atomic
def set_password(user: User, password: str) -> None:
    """Also ends the user's sessions, withdraws their reset links and clears any login lockout."""
    user.set_password(password)
    user.save(update_fields=["password"])
    AccountLink.objects.filter(user=user).delete()
    forget_failed_logins(username=user.username)


def _create(lasts: timedelta, user: User | None = None, note: str = "") -> str:
    now, token = timezone.now(), secrets.token_hex(24)
    AccountLink.objects.filter(expires_at__lte=now).delete()
    AccountLink.objects.create(sha256=digest(token), user=user, note=note, expires_at=now + lasts)
    return reverse("link", args=[token])
