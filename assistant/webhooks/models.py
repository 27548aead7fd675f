"""The receivers of webhooks, and what was sent to them."""

import secrets
from urllib.parse import urlsplit

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from common.outside.validators import validate_address

TOPICS = {"request": _("Requests"), "ticket": _("Hand-offs")}


class Webhook(models.Model):
    url = models.CharField(_("address"), max_length=500, validators=[validate_address])
    topics = models.JSONField(_("send"), default=list)
    enabled = models.BooleanField(_("in use"), default=True)

    class Meta:
        app_label = "connect"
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
        app_label = "connect"
        verbose_name = _("webhook delivery")
        verbose_name_plural = _("webhook deliveries")
        default_permissions = ["view", "delete"]

    def __str__(self) -> str:
        return self.event
