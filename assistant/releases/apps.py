from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from common.groups import grant_after_migrating

_REVIEWING = ("workflows.view_release", "assistant.view_conversation")


class ReleasesConfig(AppConfig):
    name = "assistant.releases"
    verbose_name = _("Publishing")

    def ready(self) -> None:
        from assistant.releases import review  # noqa: F401  it registers its jobs

        grant_after_migrating(self, {"Editors": _REVIEWING, "Publishers": _REVIEWING})
