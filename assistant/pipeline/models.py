"""What the hourly limits have counted."""

from django.db import models


class Allowance(models.Model):
    """How much of an hourly limit is used. It is in the database so that it outlasts a restart or a lost cache."""

    key = models.CharField(primary_key=True, max_length=64)  # a digest: the names hold emails and addresses
    used = models.IntegerField(default=0)
    ends_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
