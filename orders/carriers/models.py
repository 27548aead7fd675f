"""What the tracking services last said."""

from django.db import models


class Parcel(models.Model):
    """What a tracking service last said. It is in the database so that all processes keep to the vendor's limits."""

    key = models.CharField(primary_key=True, max_length=64)  # a digest of the vendor, the carrier and the number
    event = models.JSONField(null=True)
    ask_after = models.DateTimeField(db_index=True)
    fault = models.CharField(max_length=300, blank=True)  # of the last try

    class Meta:
        app_label = "connect"
        default_permissions = ["view"]

    def __str__(self) -> str:
        return self.key
