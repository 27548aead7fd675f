from typing import Any

from django.db import migrations, models


def name_the_kind(apps: Any, schema_editor: Any) -> None:
    apps.get_model("assistant", "Conversation").objects.filter(in_widget=True).update(channel_kind="widget")


def mark_the_widget(apps: Any, schema_editor: Any) -> None:
    apps.get_model("assistant", "Conversation").objects.filter(channel_kind="widget").update(in_widget=True)


class Migration(migrations.Migration):
    dependencies = [("assistant", "0003_mail_jobs_and_contacts")]

    operations = [
        migrations.AddField(
            model_name="conversation",
            name="channel_kind",
            field=models.CharField(default="rest", max_length=20),
            preserve_default=False,
        ),
        migrations.RunPython(name_the_kind, mark_the_widget),
        migrations.RemoveField(model_name="conversation", name="in_widget"),
    ]
