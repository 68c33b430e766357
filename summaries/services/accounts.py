"""Creating the site's owner through the one-time setup link, and removing users."""

from axes.utils import reset as forget_failed_logins
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from summaries.models import Document
from summaries.services import deletion

_DELETED_TOGETHER = 100


def setup_path() -> str | None:
    """The path of the link that creates the owner, or None once there is one."""
    return None if owner_exists() else reverse("setup", args=[_setup_token()])


def owner_exists() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def is_setup_token(token: str) -> bool:
    return constant_time_compare(token, _setup_token())


@transaction.atomic
def create_owner(username: str, password: str) -> User | None:
    """Returns None if another request got there first."""
    # There is no user row to lock yet, so concurrent requests wait on a row that always exists.
    ContentType.objects.select_for_update().get(app_label="auth", model="user")
    if owner_exists():
        return None
    return User.objects.create_superuser(username, password=password)


def remove_person(person: User) -> None:
    """Delete a user and their data. They are deactivated first, so an interrupted removal is safe."""
    User.objects.filter(pk=person.pk).update(is_active=False)
    # One cascade would load all their texts, and hold SQLite's lock throughout.
    documents = Document.objects.filter(owner=person).values_list("pk", flat=True)
    while ids := list(documents[:_DELETED_TOGETHER]):
        deletion.delete_documents(person, ids)
    with transaction.atomic():
        forget_failed_logins(username=person.username)
        deletion.erase_remnants_on_commit()
        User.objects.filter(pk=person.pk).delete()


def _setup_token() -> str:
    # Derived from the secret key, so that every process agrees on it without storing it.
    return salted_hmac("summaries.setup", "owner", algorithm="sha256").hexdigest()[:32]
