"""Conversations that need a person, and when staff are there."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from assistant.conversations.models import Conversation
from orders.types import reference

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
    """When staff are there, and where their mail goes. There is at most one row: see `assistant.tickets.hours`."""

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
