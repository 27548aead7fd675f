from django.db import models

from orders.access import Shopper
from orders.types import Change


class Proposal(models.Model):
    """A change that was proposed over REST or MCP. Its id becomes the request's, so it can be confirmed only once."""

    id = models.CharField(primary_key=True, max_length=32)
    customer_id = models.CharField(max_length=500, blank=True)
    email = models.CharField(max_length=500, blank=True)
    order = models.CharField(max_length=200)
    change_document = models.TextField()
    arguments_digest = models.CharField(max_length=64)  # to notice an idempotency key that is used for something else
    fingerprint = models.CharField(max_length=64)  # of all that was shown
    answer = models.JSONField()
    asked_by = models.CharField(max_length=200)
    channel = models.CharField(max_length=60)
    expires_at = models.DateTimeField(db_index=True)

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return self.id

    @property
    def shopper(self) -> Shopper:
        return Shopper(self.customer_id, self.email)

    @property
    def change(self) -> Change:
        return Change.model_validate_json(self.change_document)
