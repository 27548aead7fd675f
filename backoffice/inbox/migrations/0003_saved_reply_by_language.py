from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models

COLUMNS = {"en": "text_en", "zh": "text_zh"}


def gather(apps: Apps, schema_editor: object) -> None:
    rows: Any = apps.get_model("inbox", "SavedReply").objects
    for row in list(rows.values()):
        text = {language: row[column] for language, column in COLUMNS.items() if row[column]}
        rows.filter(id=row["id"]).update(text=text)


def spread(apps: Apps, schema_editor: object) -> None:
    rows: Any = apps.get_model("inbox", "SavedReply").objects
    for row in list(rows.values()):
        columns = {column: row["text"].get(language, "") for language, column in COLUMNS.items()}
        rows.filter(id=row["id"]).update(**columns)


class Migration(migrations.Migration):
    dependencies = [("inbox", "0002_mail_and_links")]

    operations = [
        migrations.AddField("savedreply", "text", models.JSONField(default=dict)),
        migrations.RunPython(gather, spread),
        migrations.RemoveField("savedreply", "text_en"),
        migrations.RemoveField("savedreply", "text_zh"),
    ]
