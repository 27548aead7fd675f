"""The order service's settings. No credential is stored: they all come from the environment."""

from urllib.parse import urlsplit

from django.db import models
from django.utils.translation import gettext_lazy as _

from common.outside.validators import validate_address


class OrderService(models.Model):
    """The shop's own system of record. There is at most one row."""

    PROTOCOLS = {"http": _("HTTP"), "mcp": _("MCP")}

    protocol = models.CharField(_("protocol"), max_length=10, choices=PROTOCOLS, default="http")
    url = models.CharField(_("address"), max_length=500, validators=[validate_address])
    enabled = models.BooleanField(_("in use"), default=False)
    # The operations that it offers, by name. Over MCP each is {"tool": name, "arguments": {theirs: ours}}.
    operations = models.JSONField(default=dict)
    tools = models.JSONField(default=list)  # as the MCP server last listed them

    class Meta:
        app_label = "connect"
        verbose_name = _("order service")
        default_permissions = ["change"]

    def __str__(self) -> str:
        return self.host

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""
