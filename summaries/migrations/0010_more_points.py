import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("summaries", "0009_submissions_and_choices"),
    ]

    operations = [
        migrations.AddField(
            model_name="analysis",
            name="summary",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="analyses",
                to="summaries.summary",
            ),
        ),
        migrations.AddField(
            model_name="version",
            name="collects_points",
            field=models.BooleanField(db_default=False),
        ),
    ]
