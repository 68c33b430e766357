from uuid import UUID

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from summaries.models import Summary, Version


def get_version(owner: User, version_id: UUID) -> Version:
    return get_object_or_404(Version, summary__owner=owner, id=version_id)


def version_count(summaries: QuerySet[Summary]) -> int:
    return Version.objects.filter(summary__in=summaries.values("pk")).count()
