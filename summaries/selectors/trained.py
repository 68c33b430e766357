"""Trained models belong to the whole site, so these reads have no owner."""

from django.db.models import Exists, OuterRef, QuerySet

from summaries.core.trained import Listed
from summaries.models import TrainedModel

_NEWER = Exists(TrainedModel.objects.filter(name=OuterRef("name"), pk__gt=OuterRef("pk")))


def trained_models() -> list[Listed]:
    """The current version of each, newest first."""
    rows = TrainedModel.objects.filter(~_NEWER).order_by("-pk")
    return [Listed(*row) for row in rows.values_list(*Listed._fields)]


def replaced_models() -> QuerySet[TrainedModel]:
    return TrainedModel.objects.filter(_NEWER)
