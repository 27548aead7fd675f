"""Mail that has not reached the mail server."""

import secrets

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


def new_mail_id() -> str:
    return secrets.token_hex(16)


class Mail(models.Model):
    """A mail that waits to be sent, or that failed. One that the mail server took is deleted."""

    PURPOSES = {
        "code": _("One-time code"),
        "change": _("Confirmation of a change"),
        "decision": _("News about a request"),
        "reply": _("Unread reply"),
        "alert": _("Alert to staff"),
    }

    id = models.CharField(primary_key=True, max_length=32, default=new_mail_id)  # the first half of its Message-ID
    purpose = models.CharField(_("kind"), max_length=10, choices=PURPOSES)
    to = models.CharField(_("to"), max_length=500)
    subject = models.TextField(_("subject"))
    body = models.TextField()  # it may hold a code or a link, so no page shows it
    conversation_id = models.CharField(max_length=32, blank=True)
    if_it_fails = models.CharField(max_length=60, blank=True)  # the reply that then tells the shopper
    fault = models.TextField(_("what went wrong"), blank=True)
    failed = models.BooleanField(default=False, db_index=True)  # for good: it is not tried again
    created_at = models.DateTimeField(_("when"), default=timezone.now)

    class Meta:
        verbose_name = _("failed mail")
        verbose_name_plural = _("failed mail")
        default_permissions = ["view", "delete"]

    def __str__(self) -> str:
        return f"{self.get_purpose_display()}: {self.to}"
