"""API tokens. Only a digest is stored; a token is random and long, so a fast hash is enough."""

import hashlib
import secrets
from datetime import timedelta
from uuid import UUID, uuid4

from django.contrib.auth.models import User
from django.utils import timezone

from summaries.models import ApiToken
from summaries.selectors import tokens_of

MAX_NAME_CHARACTERS = 100
_PREFIX = "smz_"  # recognisable in a leak, and never mistaken for a command-line option
_USE_RECORDED_EVERY = timedelta(minutes=1)  # so that polling does not write each time


def create_token(owner: User, name: str) -> str:
    token = create_token_once(owner, name, uuid4())
    assert token is not None
    return token


def create_token_once(owner: User, name: str, token_id: UUID) -> str | None:
    """None if that id has been used, as when a form is sent again."""
    token = _PREFIX + secrets.token_hex(32)
    fields = {"owner": owner, "name": name, "sha256": digest(token)}
    _, is_new = ApiToken.objects.get_or_create(id=token_id, defaults=fields)
    return token if is_new else None


def revoke_token(owner: User, token_id: UUID) -> bool:
    """Says whether the owner had it."""
    return tokens_of(owner).filter(id=token_id).delete()[0] > 0


def authenticate(token: str) -> User | None:
    rows = ApiToken.objects.filter(sha256=digest(token))
    row = rows.filter(owner__is_active=True).select_related("owner").first()
    if row is None:
        return None
    now = timezone.now()
    if row.used_at is None or now - row.used_at > _USE_RECORDED_EVERY:
        rows.update(used_at=now)
    return row.owner


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
