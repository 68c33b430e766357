from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("summaries", "0008_digested_and_causes"),
    ]

    operations = [
        migrations.CreateModel(
            name="Submission",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("answer", models.BinaryField()),
                ("expires_at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.AddField(
            model_name="document",
            name="choices",
            field=models.JSONField(blank=True, null=True),
        ),
    ]
