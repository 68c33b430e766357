"""Packs each document's layout, so that a page can read a little of it without parsing the rest."""

import struct
from base64 import b64encode
from collections.abc import Iterable
from itertools import accumulate, chain
from typing import Any

from django.db import migrations

from summaries.core.words import count_words

KINDS = "paragraph list_item heading table header row caption code footnote reference contents".split()


def packed(rows: Iterable[Iterable[int]]) -> str:
    numbers = list(chain.from_iterable(rows))
    return b64encode(struct.pack(f"<{len(numbers)}i", *numbers)).decode()


def pack_layouts(apps: Any, editor: Any) -> None:
    documents = apps.get_model("summaries", "Document").objects.using(editor.connection.alias)
    for pk in list(documents.filter(layout__isnull=False).values_list("pk", flat=True)):
        text, layout = documents.values_list("text", "layout").get(pk=pk)
        if not layout:
            continue
        words = (count_words(text[start:end]) for start, end, _ in layout["sentences"])
        layout["words_before"] = packed([[0], accumulate(words)])
        blocks = layout["blocks"]
        layout["blocks"] = packed(
            (start, end, KINDS.index(kind), level) for start, end, kind, level in blocks
        )
        layout |= {name: packed(layout[name]) for name in ("sentences", "pages", "times")}
        documents.filter(pk=pk).update(layout=layout | {"ratings": ""})


class Migration(migrations.Migration):
    dependencies = [("summaries", "0004_kept_embeddings_and_gpu_faults")]
    operations = [migrations.RunPython(pack_layouts)]
