import hashlib
import secrets
import time
from datetime import datetime

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from assistant.dialogue.state import State
from orders.access import Shopper
from orders.types import reference

SCOPES = {
    "chat": _("Chat on behalf of shoppers"),
    "orders:read": _("Read orders and products"),
    "orders:write": _("Push orders and products"),
    "changes:propose": _("Propose changes"),
    "changes:confirm": _("Confirm changes"),
    "staff": _("Act as staff"),
    "metrics": _("Read metrics"),
}
TICKET_REASONS = {
    "asked": _("Asked for a person"),
    "urgent": _("Used an urgent phrase"),
    "cannot_do": _("Asked for something that only staff can do"),
    "problem": _("Has a problem with an order"),
    "refused": _("Was refused"),
    "late": _("Order is late"),
    "refund": _("Asks about a refund"),
    "product": _("Asks about a product"),
    "faq": _("Question without an answer"),
    "unverified": _("Could not prove the order"),
    "not_understood": _("Was not understood"),
    "stuck": _("Got stuck"),
    "error": _("Something went wrong"),
    "switched_off": _("The flow is switched off"),
    "assistant_off": _("The assistant is off"),
    "joined": _("Staff stepped in"),
}


def new_conversation_id(at: datetime | None = None) -> str:
    """Too long to guess, and in order of time, so that new rows land at the end of every index."""
    return f"{int((at.timestamp() if at else time.time()) * 1000):012x}{secrets.token_hex(10)}"


class Conversation(models.Model):
    id = models.CharField(primary_key=True, max_length=32, default=new_conversation_id)
    owner = models.CharField(max_length=600)  # only this caller may continue it: see `Caller`
    channel = models.CharField(_("channel"), max_length=60)
    in_widget = models.BooleanField(default=False)
    # Who the shop says this is.
    customer_id = models.CharField(_("customer id"), max_length=500, blank=True)
    email = models.CharField(_("email"), max_length=500, blank=True)
    phone = models.CharField(_("phone"), max_length=500, blank=True)

    state_document = models.TextField(default="{}")
    version = models.IntegerField(default=0)  # rises with every write; a turn that read an older one is run again
    last_id = models.IntegerField(default=0)  # messages and replies are numbered together, from 1
    waiting = models.IntegerField(default=0)  # messages that are stored and not yet answered
    intent = models.CharField(_("last intent"), max_length=60, blank=True)
    created_at = models.DateTimeField(_("started"), default=timezone.now)
    updated_at = models.DateTimeField(_("last active"), default=timezone.now)

    class Meta:
        verbose_name = _("conversation")
        verbose_name_plural = _("conversations")
        indexes = [models.Index(fields=["owner", "id"])]

    def __str__(self) -> str:
        return reference(self.id)

    @property
    def state(self) -> State:
        """A copy: changing it stores nothing."""
        return State.model_validate_json(self.state_document)

    @property
    def shopper(self) -> Shopper:
        return Shopper(self.customer_id, self.email, self.phone)


class StoredTurn(models.Model):
    """A shopper's message with its replies and trace, or something said without one."""

    KINDS = {"shopper": _("Shopper"), "staff": _("Staff"), "notice": _("Assistant")}

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="turns", db_index=False)
    kind = models.CharField(max_length=10, choices=KINDS, default="shopper")
    author = models.CharField(max_length=200, blank=True)  # of a staff reply
    created_at = models.DateTimeField(default=timezone.now)

    message_key = models.CharField(max_length=32, null=True, unique=True)  # noqa: DJ001  many turns have none
    message_id = models.CharField(max_length=200, blank=True)  # as the caller gave it
    position = models.IntegerField(default=0)  # the message's number in the conversation
    link = models.CharField(max_length=10, blank=True)  # see `LinkProof`, for a message that came through a mailed one
    text = models.TextField(blank=True)
    replies = models.JSONField(default=list)
    last_id = models.IntegerField()  # the highest number in this turn
    unanswered = models.JSONField(null=True, blank=True)  # what the worker needs to take this turn

    state = models.CharField(max_length=12, blank=True)
    asking_for = models.CharField(max_length=12, blank=True)
    release = models.IntegerField(null=True, blank=True)
    event = models.CharField(max_length=12, blank=True)
    intent = models.CharField(max_length=60, blank=True)
    tier = models.CharField(max_length=12, blank=True)
    # Names joined by spaces. Few combinations occur, so an index finds every turn that used one name.
    templates = models.CharField(max_length=1000, blank=True)
    rules = models.CharField(max_length=1000, blank=True)
    tokens = models.IntegerField(default=0)
    trace = models.JSONField(default=dict)

    class Meta:
        verbose_name = _("turn")
        verbose_name_plural = _("turns")
        indexes = [
            models.Index(fields=["conversation", "last_id"]),
            models.Index(fields=["created_at"]),
            models.Index(fields=["release", "intent", "tier"]),
            models.Index(fields=["templates"]),
            models.Index(fields=["rules"]),
        ]

    def __str__(self) -> str:
        return f"{reference(self.conversation_id)}/{self.last_id}"


class Ticket(models.Model):
    """A conversation that needs a person."""

    STATUSES = {"waiting": _("Waiting"), "taken": _("With staff"), "resolved": _("Resolved")}

    id = models.CharField(primary_key=True, max_length=32)
    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="tickets")
    status = models.CharField(_("status"), max_length=10, choices=STATUSES, default="waiting")
    reason = models.CharField(_("reason"), max_length=20, choices=TICKET_REASONS)
    urgent = models.BooleanField(_("urgent"), default=False)
    asked = models.TextField(_("what was asked"), blank=True)
    order = models.CharField(_("order"), max_length=200, blank=True)
    contact = models.CharField(_("contact"), max_length=500, blank=True)
    shopper_waits = models.BooleanField(default=True)  # false once they went back to the assistant
    created_at = models.DateTimeField(_("opened"), default=timezone.now)

    assignee = models.CharField(max_length=40, blank=True)  # "user:7" or "key:2"
    assignee_name = models.CharField(_("assignee"), max_length=200, blank=True)
    answered_id = models.IntegerField(default=0)  # the shopper's messages after this line are unanswered
    staff_mailed = models.BooleanField(default=False)  # about the present wait
    first_reply_at = models.DateTimeField(_("first reply"), null=True, blank=True)
    resolved_at = models.DateTimeField(_("resolved"), null=True, blank=True)

    class Meta:
        verbose_name = _("ticket")
        verbose_name_plural = _("tickets")
        indexes = [models.Index(fields=["status", "created_at"]), models.Index(fields=["created_at"])]

    def __str__(self) -> str:
        return reference(self.id)


class Desk(models.Model):
    """When staff are there, and where their mail goes. There is at most one row: see `assistant.hours`."""

    zone = models.CharField(_("time zone"), max_length=64, default=timezone.get_default_timezone_name)
    # [weekday from Monday as 0, "09:00", "17:00"]. One that closes no later than it opens ends on the next day.
    shifts = models.JSONField(default=list)
    holidays = models.JSONField(default=list)  # [first day, last day, name], in ISO form
    mail_to = models.JSONField(default=list)  # if empty, everyone who may work in the inbox
    mail_language = models.CharField(max_length=10, default="en")

    class Meta:
        verbose_name = _("opening hours")
        verbose_name_plural = _("opening hours")
        default_permissions = ["change", "view"]

    def __str__(self) -> str:
        return self.zone


class Job(models.Model):
    """Queued work. This row is the truth, and the broker only carries word of it: see `assistant.jobs`."""

    name = models.CharField(max_length=60)
    key = models.CharField(max_length=100, null=True, unique=True)  # noqa: DJ001  only periodic jobs have one
    payload = models.JSONField(default=dict)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    leased_until = models.DateTimeField(null=True)
    attempts = models.IntegerField(default=0)

    def __str__(self) -> str:
        return self.name


def new_mail_id() -> str:
    return secrets.token_hex(16)


class Mail(models.Model):
    """A mail that waits to be sent, or that failed. One that the mail server took is deleted."""

    PURPOSES = {
        "code": _("One-time code"),
        "change": _("Confirmation of a change"),
        "decision": _("News about a request"),
        "reply": _("Unread reply"),
        "alert": _("Alert to staff"),
    }

    id = models.CharField(primary_key=True, max_length=32, default=new_mail_id)  # the first half of its Message-ID
    purpose = models.CharField(_("kind"), max_length=10, choices=PURPOSES)
    to = models.CharField(_("to"), max_length=500)
    subject = models.TextField(_("subject"))
    body = models.TextField()  # it may hold a code or a link, so no page shows it
    conversation_id = models.CharField(max_length=32, blank=True)
    if_it_fails = models.CharField(max_length=60, blank=True)  # the reply that then tells the shopper
    fault = models.TextField(_("what went wrong"), blank=True)
    failed = models.BooleanField(default=False, db_index=True)  # for good: it is not tried again
    created_at = models.DateTimeField(_("when"), default=timezone.now)

    class Meta:
        verbose_name = _("failed mail")
        verbose_name_plural = _("failed mail")
        default_permissions = ["view", "delete"]

    def __str__(self) -> str:
        return f"{self.get_purpose_display()}: {self.to}"


class Allowance(models.Model):
    """How much of an hourly limit is used. It is in the database so that it outlasts a restart or a lost cache."""

    key = models.CharField(primary_key=True, max_length=64)  # a digest: the names hold emails and addresses
    used = models.IntegerField(default=0)
    ends_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key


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
        self.digest, self.hint = self.digest_of(secret), secret[:9]
        return secret
