from typing import Any

from django.apps import AppConfig
from django.db import connection
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _

from backoffice.accounts.groups import grant_after_migrating

_REVIEWING = ("workflows.view_release", "assistant.view_conversation")


class ReviewConfig(AppConfig):
    name = "backoffice.review"
    label = "releases"
    verbose_name = _("Publishing")

    def ready(self) -> None:
        from backoffice.review import findings  # noqa: F401  it registers its jobs

        grant_after_migrating(self, {"Editors": _REVIEWING, "Publishers": _REVIEWING})
        post_migrate.connect(_publish_the_starter, sender=self)


def _publish_the_starter(**kwargs: Any) -> None:
    from backoffice.review.publishing import ensure_a_release

    if "workflows_live" in connection.introspection.table_names():
        ensure_a_release()
