from django.contrib.auth.models import User

from summaries.models import Preference


def preferred_language(user: User) -> str:
    return Preference.objects.filter(user=user).values_list("language", flat=True).first() or ""


def prefer_language(user: User, language: str) -> None:
    if language != preferred_language(user):
        Preference.objects.update_or_create(user=user, defaults={"language": language})
