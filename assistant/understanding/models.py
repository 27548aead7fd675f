from django.db import models


class TokenDay(models.Model):
    """What the model has cost on one day, with what is set aside for calls still running."""

    day = models.DateField(primary_key=True)
    tokens = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.day}: {self.tokens}"
