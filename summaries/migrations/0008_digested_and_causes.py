from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def record_digested(apps: Any, editor: Any) -> None:
    """What the finished digests have read counts as shown."""
    inputs, digested = (apps.get_model("summaries", name) for name in ("SummaryInput", "Digested"))
    read = inputs.objects.using(editor.connection.alias).filter(
        summary__status="succeeded", summary__collection__isnull=False
    )
    pairs = read.exclude(summary__method="ask").values_list("summary__collection", "document")
    digested.objects.using(editor.connection.alias).bulk_create(
        digested(collection_id=collection, document_id=document) for collection, document in set(pairs)
    )


class Migration(migrations.Migration):
    dependencies = [
        ("summaries", "0007_last_pages"),
    ]

    operations = [
        migrations.AddField(
            model_name="analysis",
            name="cause",
            field=models.CharField(
                blank=True,
                choices=[
                    ("input", "The file or the request was refused."),
                    ("model", "A model could not be fetched, loaded or reached."),
                    ("gpu_memory", "The GPU had too little free memory."),
                    ("time", "It reached the time limit."),
                    ("disk", "The disk was full."),
                    ("crash", "The worker stopped repeatedly, perhaps for lack of memory."),
                    ("", "It failed for another reason. The log may say more."),
                ],
                db_default="",
                max_length=20,
            ),
        ),
        migrations.AddField(
            model_name="document",
            name="cause",
            field=models.CharField(
                blank=True,
                choices=[
                    ("input", "The file or the request was refused."),
                    ("model", "A model could not be fetched, loaded or reached."),
                    ("gpu_memory", "The GPU had too little free memory."),
                    ("time", "It reached the time limit."),
                    ("disk", "The disk was full."),
                    ("crash", "The worker stopped repeatedly, perhaps for lack of memory."),
                    ("", "It failed for another reason. The log may say more."),
                ],
                db_default="",
                max_length=20,
            ),
        ),
        migrations.AddField(
            model_name="summary",
            name="cause",
            field=models.CharField(
                blank=True,
                choices=[
                    ("input", "The file or the request was refused."),
                    ("model", "A model could not be fetched, loaded or reached."),
                    ("gpu_memory", "The GPU had too little free memory."),
                    ("time", "It reached the time limit."),
                    ("disk", "The disk was full."),
                    ("crash", "The worker stopped repeatedly, perhaps for lack of memory."),
                    ("", "It failed for another reason. The log may say more."),
                ],
                db_default="",
                max_length=20,
            ),
        ),
        migrations.AddField(
            model_name="summary", name="as_of", field=models.DateTimeField(blank=True, null=True)
        ),
        migrations.CreateModel(
            name="Digested",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("still_new", models.JSONField(blank=True, default=list)),
                (
                    "collection",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="digested",
                        to="summaries.collection",
                    ),
                ),
                (
                    "document",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="summaries.document"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("collection", "document"), name="digested_once")
                ],
            },
        ),
        migrations.RunPython(record_digested, migrations.RunPython.noop),
    ]
