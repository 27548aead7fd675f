from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class ReleasesConfig(AppConfig):
    name = "assistant.releases"
    verbose_name = _("Publishing")

    def ready(self) -> None:
        from assistant.releases import review  # noqa: F401  it registers its jobs

        post_migrate.connect(_grant_permissions, sender=self)


def _grant_permissions(**kwargs: Any) -> None:
    from common.groups import grant

    for group in ("Editors", "Publishers"):
        grant(group, "workflows.view_release", "assistant.view_conversation")
