"""A staff reply or a decision that the shopper has not read follows them: by mail, or else as a call-back."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import Max, Q
from django.dispatch import receiver
from django.utils import timezone

from assistant import conversations, jobs, mail, release
from assistant.dialogue.facts import said
from assistant.dialogue.turn import phrase
from assistant.inbox import chats
from assistant.inbox.contacts import contact_of
from assistant.inbox.models import CallBack
from assistant.models import Conversation, StoredTurn
from assistant.signals import shopper_told
from assistant.widget.links import link_back
from assistant.widget.models import ReadMark
from common.db import writing

GRACE = timedelta(minutes=2)
_FOLLOWED_UP = ("mailed", "call_back", "unreachable")


@receiver(shopper_told)
def _watch(conversation: Conversation, turn: StoredTurn, **kwargs: Any) -> None:
    if (turn.kind == "staff" or turn.event == conversations.NEWS) and _is_ours_to_reach(conversation):
        jobs.enqueue(follow_up_unread, delay=GRACE.total_seconds(), conversation_id=conversation.id)


def _is_ours_to_reach(conversation: Conversation) -> bool:
    """Another service delivers its own channel's replies. There, only a shopper who left a contact expects more."""
    left = conversation.state.contact
    return conversation.in_widget or bool(left and conversation.tickets.filter(contact=left).exists())


def _note_unreachable(conversation_id: str) -> None:
    with writing():
        if conversation := Conversation.objects.filter(id=conversation_id).first():
            chats.log(conversation, "unreachable")


@jobs.handler(attempts=3, give_up=_note_unreachable)
def follow_up_unread(conversation_id: str) -> None:
    with writing():
        conversation = Conversation.objects.select_for_update().filter(id=conversation_id).first()
        turns = _unread(conversation) if conversation else []
        if not conversation or not turns or timezone.now() - turns[-1].created_at < GRACE:
            return  # the job of the last one sends them all together
        contact = contact_of(conversation)
        if contact.email and settings.MAIL_CONFIGURED:
            _mail(conversation, contact.email, turns)
            chats.log(conversation, "mailed")
        elif contact.phone:
            CallBack.objects.update_or_create(conversation=conversation, defaults={"phone": contact.phone})
            chats.log(conversation, "call_back")
        else:
            chats.log(conversation, "unreachable")


def read_up_to(conversation: Conversation) -> int:
    """The last line that the shopper has seen. Whoever writes has seen what came before."""
    wrote = conversation.turns.aggregate(last=Max("position"))["last"]
    marked = ReadMark.objects.filter(conversation=conversation).values_list("last_id", flat=True).first()
    return max(wrote or 0, marked or 0)


def _unread(conversation: Conversation) -> list[StoredTurn]:
    followed_up = conversation.notes.filter(event__in=_FOLLOWED_UP).aggregate(last=Max("after_id"))["last"]
    later = conversation.turns.filter(last_id__gt=max(read_up_to(conversation), followed_up or 0))
    return list(later.filter(Q(kind="staff") | Q(kind="notice", event=conversations.NEWS)).order_by("last_id"))


def _mail(conversation: Conversation, email: str, turns: list[StoredTurn]) -> None:
    snapshot, language = release.live()[1].snapshot, conversation.state.language
    subject, opening = (snapshot.write(phrase(f"mail.unread_{part}"), language).text for part in ("subject", "opening"))
    parts = [opening, *(reply["text"] for turn in turns for reply in turn.replies)]
    if conversation.in_widget:
        parts.append(snapshot.write(phrase("mail.unread_link", chat=said(link=link_back(conversation))), language).text)
    mail.queue(email, subject, "\n\n".join(parts))
