from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from assistant.conversations.models import Conversation, StoredTurn
from orders.models import Request
from workflows.content import Text

LONGEST_TEXT = 10_000  # of a staff reply or a note


class Note(models.Model):
    """What only staff see in a conversation: their notes, and who did what."""

    EVENTS = {
        "note": _("Private note"),
        "taken": _("Took over"),
        "released": _("Put it back in the queue"),
        "handed_back": _("Handed back to the assistant"),
        "resolved": _("Resolved"),
        "called": _("Called the shopper back"),
        "contact": _("Changed the shopper's contact"),
        "mailing": _("The unread reply is being mailed"),
        "mail_failed": _("A mail to the shopper failed"),
        "mailed": _("The unread reply was mailed"),
        "call_back": _("The reply is unread, and the shopper has only a phone"),
        "unreachable": _("The reply is unread, and cannot be mailed"),
    }

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="notes")
    after_id = models.IntegerField()  # the line of the transcript that it follows
    event = models.CharField(max_length=20, choices=EVENTS, default="note")
    author = models.CharField(max_length=200, blank=True)
    text = models.TextField(blank=True)
    message_key = models.CharField(max_length=32, blank=True)  # so that a note which is sent again is kept once
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = _("note")
        verbose_name_plural = _("notes")
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.EVENTS[self.event])


class CallBack(models.Model):
    """A shopper who has left, has not read what staff wrote, and can only be phoned. It is deleted once they are."""

    conversation = models.OneToOneField(Conversation, models.CASCADE, related_name="call_back")
    phone = models.CharField(max_length=500)
    staff_mailed = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.conversation)


class Handling(models.Model):
    """What the desk keeps about a request, besides its status."""

    request = models.OneToOneField(Request, models.CASCADE, primary_key=True, related_name="handling")
    mail_due = models.BooleanField(default=False, db_index=True)
    overtaken = models.BooleanField(default=False, db_index=True)  # and nobody has dealt with that yet
    goods_received_at = models.DateTimeField(null=True, blank=True)
    goods_received_by = models.CharField(max_length=200, blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.request)


class Review(models.Model):
    """A staff verdict on what the assistant did in one turn."""

    VERDICTS = {"right": _("Right"), "wrong": _("Wrong"), "off_topic": _("Off topic")}

    turn = models.OneToOneField(StoredTurn, models.CASCADE, related_name="review")
    verdict = models.CharField(_("verdict"), max_length=10, choices=VERDICTS)
    author = models.CharField(_("by"), max_length=200, blank=True)
    created_at = models.DateTimeField(_("when"), default=timezone.now, db_index=True)

    class Meta:
        verbose_name = _("review")
        verbose_name_plural = _("reviews")
        default_permissions = ["add", "view"]

    def __str__(self) -> str:
        return str(self.VERDICTS[self.verdict])


class SavedReply(models.Model):
    title = models.CharField(_("title"), max_length=100, unique=True)
    text = models.JSONField(default=dict)  # by language, for those in which it is written

    class Meta:
        verbose_name = _("saved reply")
        verbose_name_plural = _("saved replies")
        ordering = ["title"]

    def __str__(self) -> str:
        return self.title

    def text_in(self, language: str) -> str:
        return Text(**self.text).best_for(language)
