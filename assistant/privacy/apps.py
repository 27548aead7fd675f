from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class PrivacyConfig(AppConfig):
    name = "assistant.privacy"
    verbose_name = _("Personal data")

    def ready(self) -> None:
        from assistant.privacy import compacting, retention  # noqa: F401  they register their jobs
