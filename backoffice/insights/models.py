from datetime import datetime

from django.db import models
from django.utils.translation import gettext_lazy as _

from assistant.conversations.models import Conversation

SAMPLE_CHANNEL = "sample"  # of the conversations that the demo makes up


class Total(models.Model):
    """One figure for one day and release. It names nobody, and outlives the conversations that it counts."""

    pk = models.CompositePrimaryKey("day", "release", "figure")
    day = models.DateField()
    release = models.IntegerField()
    figure = models.CharField(max_length=120)  # "turns", or "intent:order_status"
    value = models.BigIntegerField()

    class Meta:
        verbose_name = _("figure")
        default_permissions = ["view"]

    def __str__(self) -> str:
        return f"{self.day} {self.figure}"


class Share(models.Model):
    """What one conversation added to a day's totals: it is taken back on a recount, and leads from a figure to it."""

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="+")
    day = models.DateField(db_index=True)
    release = models.IntegerField()
    figures = models.TextField()  # a JSON object, as text so that every database can search it

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.day} {self.conversation_id}"


class Summary(models.Model):
    """How a conversation ended, and enough of its subject to tell when its shopper comes back."""

    conversation = models.OneToOneField(Conversation, models.CASCADE, primary_key=True, related_name="summary")
    version = models.IntegerField()  # of the conversation, when it was counted
    outcome = models.CharField(max_length=12)
    started_at = models.DateTimeField()
    shopper = models.CharField(max_length=600, blank=True)
    order = models.CharField(max_length=200, blank=True)
    intents = models.TextField(blank=True)  # joined by spaces

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=[name, "started_at"]) for name in ("shopper", "order")]

    def __str__(self) -> str:
        return self.outcome


class Recount(models.Model):
    """A conversation whose figures can change with no new turn: time passes, or somebody rates it."""

    conversation_id = models.CharField(max_length=32, db_index=True)
    at = models.DateTimeField(db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.conversation_id


class Progress(models.Model):
    """The one row that says how far the turns are counted."""

    counted_id = models.BigIntegerField(default=0)  # no turn up to here can still appear
    seen_id = models.BigIntegerField(default=0)  # the highest that there was at `seen_at`
    seen_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.counted_id)

    @classmethod
    def last_finished(cls) -> datetime | None:
        return cls.objects.values_list("finished_at", flat=True).first()


class Setup(models.Model):
    """The one row of what the operator has told the front page."""

    token_price = models.DecimalField(_("price of a million tokens"), max_digits=10, decimal_places=4, null=True)
    currency = models.CharField(_("currency"), max_length=3, default="USD")
    mail_tested_at = models.DateTimeField(null=True)
    tried_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name = _("set-up")
        default_permissions = ["change"]

    def __str__(self) -> str:
        return str(self._meta.verbose_name)

    @classmethod
    def current(cls) -> "Setup":
        return cls.objects.first() or cls(id=1)
