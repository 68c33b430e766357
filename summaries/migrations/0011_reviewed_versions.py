from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("summaries", "0010_more_points"),
    ]

    operations = [
        migrations.AddField(
            model_name="version",
            name="reviewed_by",
            field=models.CharField(blank=True, db_default="", max_length=150),
        ),
    ]
