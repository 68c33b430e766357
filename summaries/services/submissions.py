"""Forms that have just been sent, so that a repeat gets the first one's answer from any process.

A submission is known by a secret that only its request holds. The database has a hash of that secret, and the
answer encrypted with it, since an answer can hold a token, a login cookie or the user's text.
"""

import hashlib
import time
from base64 import urlsafe_b64encode
from datetime import timedelta

from cryptography.fernet import Fernet
from django.utils import timezone

from summaries.models import Submission

_ABANDONED_AFTER = timedelta(minutes=2)  # its process has probably died
_SPENT_FOR = timedelta(days=365)  # as long as the CSRF cookie that a reload needs
_POLL_SECONDS = 0.05


def claim_or_wait(secret: bytes) -> bytes | None:
    """An earlier request's answer. None if this is the first, which must then `keep` or `release`."""
    while True:
        forget_expired()
        row, is_first = Submission.objects.get_or_create(
            key=_key(secret), defaults={"expires_at": timezone.now() + _ABANDONED_AFTER}
        )
        if is_first:
            return None
        if sealed := bytes(row.answer):
            return _cipher(secret).decrypt(sealed)
        time.sleep(_POLL_SECONDS)


def keep(secret: bytes, answer: bytes, lasts: timedelta) -> None:
    Submission.objects.filter(key=_key(secret)).update(
        answer=_cipher(secret).encrypt(answer), expires_at=timezone.now() + lasts
    )


def release(secret: bytes) -> None:
    Submission.objects.filter(key=_key(secret)).delete()


def spend(secret: bytes) -> bool:
    """True only the first time, however much later the next comes."""
    defaults = {"expires_at": timezone.now() + _SPENT_FOR}
    return Submission.objects.get_or_create(key=_key(secret, b"spent"), defaults=defaults)[1]


def forget_expired() -> None:
    expired = Submission.objects.filter(expires_at__lte=timezone.now())
    if expired.exists():  # a DELETE waits for SQLite's one write lock even if it finds nothing
        expired.delete()


def _key(secret: bytes, purpose: bytes = b"answer") -> str:
    return hashlib.sha256(purpose + secret).hexdigest()


def _cipher(secret: bytes) -> Fernet:
    return Fernet(urlsafe_b64encode(secret))
