"""A staff reply or a decision that the shopper has not read follows them: by mail, or else as a call-back."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import Max, Q
from django.dispatch import receiver
from django.utils import timezone

from assistant.channels.widget.chats import read_mark
from assistant.channels.widget.links import Link, link_back
from assistant.channels.widget.models import ReadMark
from assistant.conversations import updates
from assistant.conversations.contacts import Contact, contact_of
from assistant.conversations.models import Conversation, StoredTurn
from assistant.dialogue.facts import said
from assistant.dialogue.turn import phrase
from assistant.mail import outbox
from assistant.mail.models import Mail
from assistant.pipeline import release
from assistant.signals import contact_changed, mail_ended, shopper_told
from backoffice.inbox import chats
from backoffice.inbox.agents import Agent
from backoffice.inbox.models import CallBack, Note
from common import jobs
from common.database.transactions import writing
from workflows.facts import Facts

GRACE = timedelta(minutes=2)
_FOLLOWED_UP = ("mailing", "mailed", "call_back", "unreachable")


@receiver(shopper_told)
def _watch(conversation: Conversation, turn: StoredTurn, **kwargs: Any) -> None:
    if (turn.kind == "staff" or turn.event == updates.NEWS) and _is_ours_to_reach(conversation):
        jobs.enqueue(follow_up_unread, delay=GRACE.total_seconds(), conversation_id=conversation.id)


@receiver(contact_changed)
def _start_afresh(conversation: Conversation, agent: Agent | None = None, **kwargs: Any) -> None:
    """What went to the old contact, and is still unread, follows the shopper to the new one."""
    CallBack.objects.filter(conversation=conversation).delete()
    Mail.objects.filter(conversation_id=conversation.id, purpose="reply").delete()
    ReadMark.objects.filter(conversation=conversation).update(link_id=0)
    if agent:  # a shopper who writes has read it all
        chats.log(conversation, "contact", agent)
        jobs.enqueue(follow_up_unread, conversation_id=conversation.id)


@receiver(mail_ended)
def _note_what_became_of(mail: Mail, **kwargs: Any) -> None:
    conversation = Conversation.objects.filter(id=mail.conversation_id).first()
    if conversation is None:
        return
    if mail.fault:
        chats.log(conversation, "mail_failed", text=f"{mail.to}: {mail.fault}")
        if mail.purpose in ("reply", "decision") and (phone := contact_of(conversation).phone):
            CallBack.objects.update_or_create(conversation=conversation, defaults={"phone": phone})
    elif mail.purpose == "reply":
        on_its_way = conversation.notes.filter(event="mailing", text=mail.to).order_by("id")
        Note.objects.filter(id__in=on_its_way[:1]).update(event="mailed")


def _is_ours_to_reach(conversation: Conversation) -> bool:
    """Where the caller delivers the replies, only a shopper who left a contact expects more."""
    if conversation.kind.delivery != "caller":
        return True
    state = conversation.state
    if state.left:
        return True
    return bool(state.contact) and conversation.tickets.filter(contact=state.contact).exists()


def _note_unreachable(conversation_id: str) -> None:
    with writing():
        if conversation := Conversation.objects.filter(id=conversation_id).first():
            chats.log(conversation, "unreachable")


@jobs.handler(attempts=3, give_up=_note_unreachable)
def follow_up_unread(conversation_id: str) -> None:
    with writing():
        conversation = Conversation.objects.select_for_update().filter(id=conversation_id).first()
        if conversation is None:
            return
        turns = _unread(conversation)
        if not turns or timezone.now() - turns[-1].created_at < GRACE:
            return  # the job of the last one sends them all together
        contact = contact_of(conversation)
        if contact.email and settings.MAIL_CONFIGURED:
            _mail(conversation, contact, turns)
            chats.log(conversation, "mailing", text=contact.email)
        elif contact.phone:
            CallBack.objects.update_or_create(conversation=conversation, defaults={"phone": contact.phone})
            chats.log(conversation, "call_back")
        else:
            chats.log(conversation, "unreachable")


def read_up_to(conversation: Conversation) -> int:
    """The last line that the shopper has seen. Whoever writes has seen what came before."""
    wrote = conversation.turns.exclude(link="unverified").aggregate(last=Max("position"))["last"]
    return max(wrote or 0, read_mark(conversation).last_id)


def _unread(conversation: Conversation) -> list[StoredTurn]:
    changed = conversation.notes.filter(event="contact").aggregate(last=Max("id"))["last"]
    notes = conversation.notes.filter(event__in=_FOLLOWED_UP, id__gt=changed or 0)
    followed_up = notes.aggregate(last=Max("after_id"))["last"]
    seen = max(read_up_to(conversation), read_mark(conversation).link_id)
    later = conversation.turns.filter(last_id__gt=max(seen, followed_up or 0))
    return list(later.filter(Q(kind="staff") | Q(kind="notice", event=updates.NEWS)).order_by("last_id"))


def _mail(conversation: Conversation, contact: Contact, turns: list[StoredTurn]) -> None:
    """News of an order goes only to an address that is known to be the shopper's."""
    snapshot = release.live()[1].snapshot
    language = conversation.state.language
    shown = [turn for turn in turns if turn.kind == "staff" or contact.is_verified]

    def words(key: str, **facts: Facts) -> str:
        return snapshot.write(phrase(f"mail.unread_{key}", **facts), language).text

    parts = [words("opening")] if shown else []
    parts += [reply["text"] for turn in shown for reply in turn.replies]
    if len(shown) < len(turns):
        parts.append(words("news"))
    if shown and conversation.kind.delivery == "chat_page":
        link = Link(conversation.id, contact.email, contact.is_verified, after=shown[0].replies[0]["id"] - 1)
        parts.append(words("link", chat=said(link=link_back(link))))
    outbox.queue("reply", contact.email, words("subject"), "\n\n".join(parts), conversation.id)
