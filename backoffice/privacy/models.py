from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _


class Retention(models.Model):
    """The one row that says how long conversations are kept."""

    days = models.PositiveSmallIntegerField(
        _("days to keep a conversation"),
        default=365,
        validators=[MinValueValidator(2), MaxValueValidator(3650)],  # it takes a day to know what was resolved
    )

    class Meta:
        verbose_name = _("retention period")
        default_permissions = ["change"]
        permissions = [
            ("export_person", _("Can export a customer's data")),
            ("erase_person", _("Can erase a customer")),
        ]

    def __str__(self) -> str:
        return str(self.days)

    @classmethod
    def current(cls) -> "Retention":
        return cls.objects.first() or cls(id=1)
