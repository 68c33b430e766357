from django.contrib.auth.models import User
from django.db.models import QuerySet

from summaries.models import ApiToken


def tokens_of(owner: User) -> QuerySet[ApiToken]:
    return ApiToken.objects.filter(owner=owner).order_by("-created_at")
