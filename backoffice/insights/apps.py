from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from backoffice.accounts.groups import grant_after_migrating

GROUPS = {
    "Agents": ["insights.view_total"],
    "Editors": ["insights.view_total"],
    "Publishers": ["insights.view_total", "insights.change_setup"],
}


class InsightsConfig(AppConfig):
    name = "backoffice.insights"
    verbose_name = _("Front page")

    def ready(self) -> None:
        from backoffice.insights import receivers  # noqa: F401  with it, the roll-up registers its job

        grant_after_migrating(self, GROUPS)
