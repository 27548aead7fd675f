from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class InsightsConfig(AppConfig):
    name = "assistant.insights"
    verbose_name = _("Front page")

    def ready(self) -> None:
        from assistant.insights import rollup  # noqa: F401  it registers its job
