from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models

COLUMNS = {"en": "notice_en", "zh": "notice_zh"}


def gather(apps: Apps, schema_editor: object) -> None:
    rows: Any = apps.get_model("workflows", "Live").objects
    for row in list(rows.values()):
        notice = {language: row[column] for language, column in COLUMNS.items() if row[column]}
        rows.filter(id=row["id"]).update(notice=notice)


def spread(apps: Apps, schema_editor: object) -> None:
    rows: Any = apps.get_model("workflows", "Live").objects
    for row in list(rows.values()):
        columns = {column: row["notice"].get(language, "") for language, column in COLUMNS.items()}
        rows.filter(id=row["id"]).update(**columns)


class Migration(migrations.Migration):
    dependencies = [("workflows", "0001_initial")]

    operations = [
        migrations.AddField("live", "notice", models.JSONField(blank=True, default=dict)),
        migrations.RunPython(gather, spread),
        migrations.RemoveField("live", "notice_en"),
        migrations.RemoveField("live", "notice_zh"),
    ]
