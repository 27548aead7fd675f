"""A conversation, and its turns."""

import secrets
import time
from datetime import datetime

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from assistant.channels.kinds import ChannelKind, kind_named
from assistant.dialogue.state import State
from orders.access import Shopper
from orders.types import reference


def new_conversation_id(at: datetime | None = None) -> str:
    """Too long to guess, and in order of time, so that new rows land at the end of every index."""
    return f"{int((at.timestamp() if at else time.time()) * 1000):012x}{secrets.token_hex(10)}"


class Conversation(models.Model):
    id = models.CharField(primary_key=True, max_length=32, default=new_conversation_id)
    owner = models.CharField(max_length=600)  # only this caller may continue it: see `Caller`
    channel = models.CharField(_("channel"), max_length=60)  # the operator's name for the key or widget
    channel_kind = models.CharField(max_length=20)  # the name of its `ChannelKind`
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
        """A copy, parsed anew each time: changing it stores nothing."""
        return State.model_validate_json(self.state_document)

    def keep_state(self, state: State) -> None:
        """It is stored when the conversation next is."""
        self.state_document = state.model_dump_json(exclude_defaults=True)

    @property
    def kind(self) -> ChannelKind:
        return kind_named(self.channel_kind)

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
