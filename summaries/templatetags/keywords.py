from typing import Any

from django import template

from summaries.presentation.keywords import collection_panel

register = template.Library()
register.simple_tag(collection_panel)


@register.filter
def offsets(places: list[Any]) -> str:
    """As keywords.js reads them: "0-5 17-22"."""
    return " ".join(f"{start}-{end}" for start, end in places)
