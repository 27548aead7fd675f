"""The table of queued work."""

from django.db import models
from django.utils import timezone


class Job(models.Model):
    """Queued work. This row is the truth, and the broker only carries word of it: see `common.jobs`."""

    name = models.CharField(max_length=60)
    key = models.CharField(max_length=100, null=True, unique=True)  # noqa: DJ001  only periodic jobs have one
    payload = models.JSONField(default=dict)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    leased_until = models.DateTimeField(null=True)
    attempts = models.IntegerField(default=0)

    class Meta:
        app_label = "assistant"  # whose migrations make the table

    def __str__(self) -> str:
        return self.name
