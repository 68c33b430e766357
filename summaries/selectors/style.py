from uuid import UUID

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from summaries.core.styles import STYLES, SummaryStyle, get_style
from summaries.models import OwnStyle


def own_styles(owner: User) -> QuerySet[OwnStyle]:
    return OwnStyle.objects.filter(owner=owner).order_by("name")


def get_own_style(owner: User, style_id: UUID) -> OwnStyle:
    return get_object_or_404(own_styles(owner), id=style_id)


def styles_for(owner: User) -> list[SummaryStyle]:
    return [*STYLES, *(get_style(one.name, one.headings) for one in own_styles(owner))]
