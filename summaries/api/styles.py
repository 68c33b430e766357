from dataclasses import asdict
from typing import Any
from uuid import UUID

from django.http import HttpRequest
from ninja import Router, Status

from summaries import selectors
from summaries.api.inputs import NewStyle
from summaries.api.outputs import REFUSALS, StyleEntry
from summaries.core.styles import STYLES, get_style
from summaries.models import OwnStyle
from summaries.services import styles
from summaries.views.common import user_of

router = Router(tags=["Styles"])


@router.get("/styles", response={200: list[StyleEntry], **REFUSALS})
def list_styles(request: HttpRequest) -> list[dict[str, Any]]:
    """Those that come with the site, and then your own."""
    return [
        *(asdict(one) | {"id": None} for one in STYLES),
        *map(_entry, selectors.own_styles(user_of(request))),
    ]


@router.post("/styles", response={201: StyleEntry, **REFUSALS})
def add_style(request: HttpRequest, body: NewStyle) -> Status:
    """To use it, send its name to `/summaries` as `style`."""
    return Status(201, _entry(styles.save(OwnStyle(owner=user_of(request)), body.name, body.headings)))


@router.delete("/styles/{uuid:style_id}", response={204: None, **REFUSALS})
def delete_style(request: HttpRequest, style_id: UUID) -> Status:
    """Summaries that were written in it stay."""
    selectors.get_own_style(user_of(request), style_id).delete()
    return Status(204, None)


def _entry(style: OwnStyle) -> dict[str, Any]:
    return asdict(get_style(style.name, style.headings)) | {"id": style.id}
