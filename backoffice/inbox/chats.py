"""What staff do in a conversation. The admin and the REST API both come through here."""

import hashlib
import re
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from django.utils import timezone
from django.utils.translation import gettext as _

from assistant.conversations import lookup, updates
from assistant.conversations.models import Conversation, StoredTurn
from assistant.dialogue import interruptions
from assistant.dialogue.menu import menu
from assistant.dialogue.state import State
from assistant.dialogue.turn import Button, Reply, phrase
from assistant.signals import contact_changed
from assistant.tickets.models import Ticket
from assistant.understanding.entities.numbers import LONGEST_EMAIL
from backoffice.inbox import waiting
from backoffice.inbox.agents import Agent
from backoffice.inbox.models import LONGEST_TEXT, CallBack, Note
from common.database.transactions import writing
from common.errors import Refused
from common.text import EMAIL, clean, storable
from orders.lookup_keys import phone_key

_PHONE = re.compile(r"[0-9+()./ -]{7,30}")


@dataclass
class _Chat:
    conversation: Conversation
    state: State
    ticket: Ticket | None


def open_ticket(conversation_id: str, *, lock: bool = False) -> Ticket | None:
    tickets = Ticket.objects.select_for_update() if lock else Ticket.objects.all()
    return tickets.filter(conversation_id=conversation_id).exclude(status="resolved").order_by("created_at").first()


@contextmanager
def _locked(conversation_id: str) -> Iterator[_Chat]:
    """The ticket is locked before its conversation, as in a turn. One that opened in between means starting again."""
    lookup.get(conversation_id)
    while True:
        with writing():
            ticket = open_ticket(conversation_id, lock=True)
            with updates.changing(conversation_id) as (conversation, state):
                if ticket is None and open_ticket(conversation_id):
                    continue
                chat = _Chat(conversation, state, ticket)
                yield chat
                if chat.ticket:
                    chat.ticket.save()
                return


def log(conversation: Conversation, event: str, agent: Agent | None = None, text: str = "", key: str = "") -> Note:
    return conversation.notes.create(
        after_id=conversation.last_id, event=event, author=agent.name if agent else "", text=text, message_key=key
    )


def take(conversation_id: str, agent: Agent, *, force: bool = False) -> None:
    """`force` takes it from a colleague, who may have gone home."""
    with _locked(conversation_id) as chat:
        _take(chat, agent, force)


def _take(chat: _Chat, agent: Agent, force: bool) -> Ticket:
    state = chat.state
    _require_free(chat, agent, force)
    ticket = chat.ticket = chat.ticket or Ticket(
        id=uuid.uuid4().hex, conversation=chat.conversation, reason="joined", order=state.last_order
    )
    if ticket.assignee != agent.id or not state.staffed:
        log(chat.conversation, "taken", agent)
    ticket.status = "taken"
    ticket.assignee = agent.id
    ticket.assignee_name = agent.name
    ticket.shopper_waits = True
    interruptions.take_over(state, ticket.id)
    return ticket


def _require_free(chat: _Chat, agent: Agent, force: bool = False) -> None:
    if chat.ticket and chat.ticket.assignee not in ("", agent.id) and not force:
        raise Refused("taken", _("%(name)s has this conversation.") % {"name": chat.ticket.assignee_name})


def reply(conversation_id: str, agent: Agent, text: str, message_id: str = "", *, force: bool = False) -> StoredTurn:
    """Takes the conversation over too. The text is no template. A repeated `message_id` sends nothing again."""
    text = _typed(text)
    key = _key(conversation_id, agent, message_id)
    with _locked(conversation_id) as chat:
        if key and (sent := StoredTurn.objects.filter(message_key=key).first()):
            return sent
        ticket = _take(chat, agent, force)
        turn = updates.append(
            chat.conversation,
            [Reply(id=0, text=text, choices=[], facts=[])],
            kind="staff",
            state="human",
            author=agent.public_name,
            message_key=key or None,
            trace={"agent": agent.name},
        )
        ticket.answered_id = turn.last_id
        ticket.staff_mailed = False
        ticket.first_reply_at = ticket.first_reply_at or turn.created_at
        return turn


def note(conversation_id: str, agent: Agent, text: str, message_id: str = "") -> Note:
    """Anyone may leave one, whoever has the conversation."""
    text = _typed(text)
    key = _key(conversation_id, agent, message_id)
    with writing():
        conversation = lookup.locked(conversation_id)
        kept = conversation.notes.filter(message_key=key).first() if key else None
        return kept or log(conversation, "note", agent, text, key)


def _typed(text: str) -> str:
    if not clean(text):
        raise Refused("invalid_request", _("Write something first."), 400)
    text = storable(text).strip()
    if len(text) > LONGEST_TEXT:
        raise Refused("invalid_request", _("Write at most %(count)s characters.") % {"count": LONGEST_TEXT}, 400)
    return text


def _key(conversation_id: str, agent: Agent, message_id: str) -> str:
    name = f"{conversation_id}\0{agent.id}\0{message_id}"
    return hashlib.sha256(name.encode(errors="replace")).hexdigest()[:32] if message_id else ""


def put_back(conversation_id: str, agent: Agent) -> None:
    """Put it back in the queue, for somebody else."""
    with _locked(conversation_id) as chat:
        _require_free(chat, agent)
        if chat.ticket and chat.ticket.status == "taken":
            chat.state.staffed = False
            waiting.join_the_queue(chat.ticket)
            log(chat.conversation, "released", agent)


def hand_back(conversation_id: str, agent: Agent, *, force: bool = False) -> None:
    """The assistant carries on, and the ticket stays open for whatever staff still owe."""
    with _locked(conversation_id) as chat:
        _require_free(chat, agent, force)
        if chat.ticket and chat.state.mode == "human":
            chat.ticket.shopper_waits = False
            log(chat.conversation, "handed_back", agent)
            _resume(chat, "handed_back", "person.resumed", menu())


def resolve(conversation_id: str, agent: Agent, *, force: bool = False, seen: int | None = None) -> None:
    """`seen` is the last line that the agent has read: a message that came since is not closed unread."""
    with _locked(conversation_id) as chat:
        _require_free(chat, agent, force)
        is_with_staff = chat.state.mode == "human"
        if is_with_staff and seen is not None and chat.conversation.turns.filter(position__gt=seen).exists():
            raise Refused("new_message", _("The shopper has just written. Read it before you resolve."))
        if ticket := chat.ticket:
            ticket.status = "resolved"
            ticket.resolved_at = timezone.now()
            ticket.shopper_waits = False
            ticket.assignee = agent.id
            ticket.assignee_name = agent.name
            log(chat.conversation, "resolved", agent)
        chat.state.ticket = ""
        if is_with_staff:
            _resume(chat, "resolved", "person.resolved")


def _resume(chat: _Chat, ending: interruptions.Ending, words: str, buttons: Sequence[Button] = ()) -> None:
    interruptions.return_to_the_assistant(chat.state, ending)
    with updates.speaking(chat.conversation, chat.state) as turn:
        turn.say(phrase(words), buttons=buttons)


def set_contact(conversation_id: str, agent: Agent, email: str, phone: str) -> None:
    """In place of what the shopper left. It proves nothing about who they are."""
    email = clean(email)
    phone = clean(phone)
    if email and not (EMAIL.fullmatch(email) and len(email) <= LONGEST_EMAIL):
        raise Refused("invalid_request", _("That is not an email address."), 400)
    if phone and not (_PHONE.fullmatch(phone) and phone_key(phone)):
        raise Refused("invalid_request", _("That is not a phone number."), 400)
    left = [way for way in (email, phone) if way]
    with _locked(conversation_id) as chat:
        if left and left == chat.state.left:
            return
        chat.state.left = left
        chat.state.wants_contact = False
        chat.conversation.tickets.update(contact=email or phone)
        if chat.ticket:
            chat.ticket.contact = email or phone
        contact_changed.send(None, conversation=chat.conversation, agent=agent)


def called_back(conversation_id: str, agent: Agent) -> None:
    with writing():
        conversation = lookup.locked(conversation_id)
        if CallBack.objects.filter(conversation=conversation).delete()[0]:
            log(conversation, "called", agent)
