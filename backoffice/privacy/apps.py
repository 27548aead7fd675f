from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class PrivacyConfig(AppConfig):
    name = "backoffice.privacy"
    verbose_name = _("Personal data")

    def ready(self) -> None:
        from backoffice.privacy import compacting, retention  # noqa: F401  they register their jobs
