from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class OrdersConfig(AppConfig):
    name = "orders"
    verbose_name = _("Shop")

    def ready(self) -> None:
        """These register their receivers and jobs."""
        from orders.carriers import tracker  # noqa: F401
        from orders.sources.service import sending, waiting_copies  # noqa: F401
