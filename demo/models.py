from django.db import models
from django.utils import timezone


class Sample(models.Model):
    """Its one row says that this database holds the sample shop."""

    loaded_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return self.loaded_at.isoformat()


class Mail(models.Model):
    """A mail that the demo would have sent."""

    to = models.TextField()
    subject = models.TextField()
    body = models.TextField()
    sent_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return self.subject
