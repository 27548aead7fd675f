from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ConnectConfig(AppConfig):
    name = "assistant.connect"
    verbose_name = _("Connections")

    def ready(self) -> None:
        from assistant.connect import sending, service, webhooks  # noqa: F401  they register receivers and jobs
        from orders import remote

        remote.kinds_made = service.kinds_made
