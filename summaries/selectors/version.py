from collections.abc import Iterable
from uuid import UUID

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from summaries.models import Summary, Version
from summaries.search.matching import matching


def get_version(owner: User, version_id: UUID) -> Version:
    return get_object_or_404(Version, summary__owner=owner, id=version_id)


def versions_matching(summaries: Iterable[Summary], query: str) -> QuerySet[Version]:
    """Those of their versions that hold every word of the query."""
    return matching(Version.objects.filter(summary__in=[summary.pk for summary in summaries]), query)
