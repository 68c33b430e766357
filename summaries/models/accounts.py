"""Ways into an account, and what its person is told."""

from django.conf import settings
from django.db import models

from summaries.models.jobs import UuidModel


class ApiToken(UuidModel):
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE)
    name = models.CharField(max_length=100)
    sha256 = models.CharField(max_length=64, unique=True)  # the token itself is shown once and not kept
    created_at = models.DateTimeField(auto_now_add=True)
    used_at = models.DateTimeField(null=True, blank=True)


class AccountLink(UuidModel):
    """A one-time link: an invitation or, with a user, a password reset. Using it deletes it."""

    sha256 = models.CharField(max_length=64, unique=True)  # the link itself is shown once and not kept
    user = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, blank=True, on_delete=models.CASCADE)
    note = models.CharField(max_length=100, blank=True)  # whom the owner meant to invite
    made_by = models.CharField(max_length=150, blank=True, db_default="")  # a name; empty for a command
    expires_at = models.DateTimeField()

    @property
    def recipient(self) -> str:
        return self.user.username if self.user else self.note


class Identity(models.Model):
    """Whom an account belongs to at the sign-on provider. Such an account has no password."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="identity")
    issuer = models.TextField()
    subject = models.TextField()
    signed_in_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["issuer", "subject"], name="one_account_a_subject")]

    def __str__(self) -> str:
        return str(self.user_id)


class Preference(models.Model):
    """What a person's forms open with."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, primary_key=True, on_delete=models.CASCADE)
    language = models.CharField(max_length=2, blank=True)  # to write in. Empty for each document's own

    def __str__(self) -> str:
        return str(self.user_id)


class Notice(UuidModel):
    """Something that another person did to an account or its work. It shows until it is dismissed."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="notices")
    text = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)
    # Until then each login sees it afresh, so that whoever took over an account cannot clear it away.
    kept_until = models.DateTimeField(null=True, blank=True)
