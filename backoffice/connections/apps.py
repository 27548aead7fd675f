from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ConnectionsConfig(AppConfig):
    name = "backoffice.connections"
    label = "connect"
    verbose_name = _("Connections")
