"""No credential is stored here: they all come from the environment."""

import secrets
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

TOPICS = {"request": _("Requests"), "ticket": _("Hand-offs")}


class _Address(URLValidator):
    """Also a bare host name, as containers have."""

    host_re = f"(?:{URLValidator.host_re}|{URLValidator.hostname_re})"
    regex = rf"^https?://(?:{URLValidator.ipv4_re}|{URLValidator.ipv6_re}|{host_re})(?::[0-9]{{1,5}})?(?:[/?]\S*)?\Z"


def validate_address(url: str) -> None:
    if "@" in url.partition("//")[2].partition("/")[0]:
        raise ValidationError(_("Leave the user name and password out: credentials come from the environment."))
    _Address(message=_("Enter a whole address, such as https://shop.example.com/path."))(url)
    try:
        urlsplit(url).port  # noqa: B018  it checks the range
    except ValueError:
        raise ValidationError(_("The port must be a number up to 65535.")) from None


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
        verbose_name = _("order service")
        default_permissions = ["change"]

    def __str__(self) -> str:
        return self.host

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""


class Parcel(models.Model):
    """What a tracking service last said. It is in the database so that all processes keep to the vendor's limits."""

    key = models.CharField(primary_key=True, max_length=64)  # a digest of the vendor, the carrier and the number
    event = models.JSONField(null=True)
    ask_after = models.DateTimeField(db_index=True)
    fault = models.CharField(max_length=300, blank=True)  # of the last try

    class Meta:
        default_permissions = ["view"]

    def __str__(self) -> str:
        return self.key


class Webhook(models.Model):
    url = models.CharField(_("address"), max_length=500, validators=[validate_address])
    topics = models.JSONField(_("send"), default=list)
    enabled = models.BooleanField(_("in use"), default=True)

    class Meta:
        verbose_name = _("outgoing webhook")
        verbose_name_plural = _("outgoing webhooks")

    def __str__(self) -> str:
        return urlsplit(self.url).netloc  # some receivers keep a secret in the path


def new_delivery_id() -> str:
    return f"msg_{secrets.token_hex(14)}"


class Delivery(models.Model):
    """One event for one receiver. Its id is the `webhook-id` of every try."""

    STATUSES = {"waiting": _("Waiting"), "delivered": _("Delivered"), "failed": _("Failed")}

    id = models.CharField(primary_key=True, max_length=32, default=new_delivery_id)
    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries", verbose_name=_("receiver"))
    event = models.CharField(_("event"), max_length=40)
    conversation_id = models.CharField(max_length=40, blank=True, db_index=True)  # to erase it with
    body = models.TextField(_("body"))
    status = models.CharField(_("status"), max_length=10, choices=STATUSES, default="waiting")
    tries = models.JSONField(_("tries"), default=list)  # each has `at` and `result`
    next_try_at = models.DateTimeField(_("next try"), null=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now, db_index=True)

    class Meta:
        verbose_name = _("webhook delivery")
        verbose_name_plural = _("webhook deliveries")
        default_permissions = ["view", "delete"]

    def __str__(self) -> str:
        return self.event
