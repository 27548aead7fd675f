from django.db import models


class HandledMessage(models.Model):
    """A wording that an operator has taken off the queue of what was not understood. Only its digest is kept."""

    digest = models.CharField(primary_key=True, max_length=64)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.digest
