from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class AssistantConfig(AppConfig):
    name = "assistant"
    verbose_name = _("Assistant")

    def ready(self) -> None:
        from assistant import notices, pipeline  # noqa: F401  they register their receivers and jobs

        post_migrate.connect(_publish_the_starter, sender=self)


def _publish_the_starter(apps: Any = None, **kwargs: Any) -> None:
    from django.db import connection

    from assistant.publishing import ensure_a_release

    if "workflows_live" in connection.introspection.table_names():
        ensure_a_release()
