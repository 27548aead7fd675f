"""API keys."""

import hashlib
import secrets

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

SCOPES = {
    "chat": _("Chat on behalf of shoppers"),
    "orders:read": _("Read orders and products"),
    "orders:write": _("Push orders and products"),
    "changes:propose": _("Propose changes"),
    "changes:confirm": _("Confirm changes"),
    "staff": _("Act as staff"),
    "metrics": _("Read metrics"),
}


class ApiKey(models.Model):
    name = models.CharField(_("name"), max_length=100)
    channel = models.SlugField(_("channel"), max_length=60, default="api")
    scopes = models.JSONField(_("scopes"), default=list)
    customer_id = models.CharField(
        _("only for customer"), max_length=500, blank=True, help_text=_("Leave empty for a key that serves everyone.")
    )
    digest = models.CharField(max_length=64, unique=True, editable=False)
    hint = models.CharField(_("starts with"), max_length=12, editable=False)
    revoked = models.BooleanField(_("revoked"), default=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("API key")
        verbose_name_plural = _("API keys")

    def __str__(self) -> str:
        return self.name

    @staticmethod
    def digest_of(secret: str) -> str:
        """A key is 256 random bits, so a fast hash is as safe as a slow one."""
        return hashlib.sha256(secret.encode(errors="replace")).hexdigest()

    def generate(self) -> str:
        """Give the key its secret. Only a digest is kept, so this is the one time that it can be read."""
        secret = f"sc_{secrets.token_urlsafe(32)}"
        self.digest = self.digest_of(secret)
        self.hint = secret[:9]
        return secret
