"""Gives each stored source the page on which it ends."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Any

from django.db import migrations

from summaries.core.packed import unpack


def add_to_sources(data: Any, pages: Sequence[Sequence[int]]) -> Any:
    """`pages` has, for each document, the start and number of each page in turn."""
    if isinstance(data, dict) and data.keys() >= {"document", "end", "page", "quote"}:
        own = pages[data["document"]] if data["page"] else ()
        count = bisect_right(own[::2], data["end"] - 1)
        data["last_page"] = own[2 * count - 1] if count else None
    elif isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            add_to_sources(part, pages)
    return data


def add_last_pages(apps: Any, editor: Any) -> None:
    summaries = apps.get_model("summaries", "Summary").objects.using(editor.connection.alias)
    for pk in list(summaries.filter(result__isnull=False).values_list("pk", flat=True)):
        summary = summaries.get(pk=pk)
        layouts = summary.inputs.order_by("position").values_list("document__layout", flat=True)
        pages = [unpack(layout["pages"]) for layout in layouts]
        if any(pages):
            summaries.filter(pk=pk).update(result=add_to_sources(summary.result, pages))
            for version in summary.versions.all():
                summary.versions.filter(pk=version.pk).update(
                    sentences=add_to_sources(version.sentences, pages)
                )


class Migration(migrations.Migration):
    dependencies = [("summaries", "0006_questions_and_styles")]
    operations = [migrations.RunPython(add_last_pages)]
