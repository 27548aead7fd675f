"""The last step of a turn: one short write, with all that it said and did, or none of it."""

from typing import Any

from django.db import transaction
from django.utils import timezone

from assistant.conversations import updates, watcher
from assistant.conversations.models import Conversation, StoredTurn
from assistant.dialogue import effects
from assistant.dialogue.turn import Turn
from assistant.mail import outbox
from assistant.pipeline import hourly_limits
from assistant.signals import contact_changed, ticket_opened
from assistant.tickets.models import Ticket
from common.database import group_commit
from common.database.sql import insert
from common.database.transactions import Stale
from common.errors import Refused
from orders import actions

_LONGEST_NAMES = 1000


def record(conversation: Conversation, row: StoredTurn, turn: Turn, trace: dict[str, Any]) -> None:
    """Raises `Stale` if the conversation, an order or a limit has changed since the turn read it.

    The write may be put off until the answer is made, so `_apply` must not change the answer: see `group_commit`.
    """
    state = turn.state
    confirmed = (effect.request for effect in turn.effects if isinstance(effect, effects.Confirm))
    sending = [request.id for request in confirmed if request.is_being_sent]
    state.sending += sending
    updates.number(conversation, turn.replies)
    conversation.intent = turn.intent or ""
    _describe(row, turn, trace)
    if sending:
        row.state = "working"
        row.asking_for = ""

    def write() -> None:
        # Orders are locked before conversations everywhere, so that two transactions never wait for each other.
        for effect in turn.effects:
            _apply(effect, conversation, turn)
        if state.proposal and state.proposal.made_at == turn.context.now:
            # A slow turn began long before it is shown, and an "ok" typed meanwhile answers the holding reply.
            state.proposal.made_at = timezone.now()
        conversation.keep_state(state)
        store(conversation, row)

    group_commit.submit(write)


def _describe(row: StoredTurn, turn: Turn, trace: dict[str, Any]) -> None:
    row.replies = [*row.replies, *turn.replies]
    row.unanswered = None
    row.trace = trace
    row.state = turn.state.mode
    row.asking_for = turn.state.asking_for or ""
    row.event = turn.event
    row.release = turn.context.release.number
    row.intent = turn.intent or ""
    row.tokens = turn.model_use.tokens
    row.tier = turn.reading.tier if turn.reading else ""
    row.templates = " ".join(dict.fromkeys(turn.templates))[:_LONGEST_NAMES]
    rules = (f"{taken['decision']}.{taken['rule']}" for taken in turn.context.decisions)
    row.rules = " ".join(rules)[:_LONGEST_NAMES]


def store(conversation: Conversation, row: StoredTurn) -> None:
    read_version = conversation.version
    conversation.version += 1
    conversation.updated_at = timezone.now()
    row.last_id = conversation.last_id
    if not read_version:
        insert(conversation)
    else:
        changed = ("state_document", "version", "last_id", "waiting", "intent", "updated_at")
        unchanged = Conversation.objects.filter(id=conversation.id, version=read_version)
        if not unchanged.update(**{name: getattr(conversation, name) for name in changed}):
            raise Stale
        transaction.on_commit(watcher.poke)
    if row.pk:
        row.save(force_update=True)
    else:
        insert(row)


def _apply(effect: effects.Effect, conversation: Conversation, turn: Turn) -> None:
    match effect:
        case effects.Confirm(order, request, shown, rule):
            actions.confirm(order, request, _audit(conversation, turn, shown, rule), conversation.id)
        case effects.Withdraw(_, request_id, shown):
            _unless_decided(actions.withdraw, request_id, _audit(conversation, turn, shown))
        case effects.AddTracking(_, request_id, tracking_number, shown):
            _unless_decided(actions.add_tracking, request_id, tracking_number, _audit(conversation, turn, shown))
        case effects.OpenTicket():
            _open_ticket(effect, conversation)
        case effects.LeaveContact(contact):
            Ticket.objects.filter(conversation_id=conversation.id).update(contact=contact)
            contact_changed.send(None, conversation=conversation)
        case effects.LeaveQueue(ticket_id):
            Ticket.objects.filter(id=ticket_id).update(shopper_waits=False)
        case effects.SendMail(to, subject, body, if_it_fails):
            outbox.queue("code", to, subject, body, conversation.id, if_it_fails)
        case effects.Spend(limits, count):
            hourly_limits.spend(limits, count)


def _unless_decided(action: Any, *arguments: Any) -> None:
    try:
        action(*arguments)
    except Refused:
        raise Stale from None  # staff got there first


def _audit(conversation: Conversation, turn: Turn, shown: str, rule: str = "") -> actions.Audit:
    who = f"{conversation.owner} ({_proof(turn)}, {conversation.channel})"
    return actions.Audit(actor=who, asked_by=who, shown=shown, rule=rule, release=turn.context.release.number)


def _proof(turn: Turn) -> str:
    if turn.heard.link:
        return "by a mailed link and a code"
    if turn.state.verified_email:
        return "with a code"
    return "signed in" if turn.identity.is_known else "unverified"


def _open_ticket(wanted: effects.OpenTicket, conversation: Conversation) -> None:
    found = Ticket.objects.select_for_update().filter(id=wanted.id).first()
    ticket = found or Ticket(id=wanted.id, conversation_id=conversation.id, reason=wanted.reason)
    ticket.asked = "\n".join(filter(None, (ticket.asked, wanted.asked)))[-10_000:]
    ticket.order = wanted.order or ticket.order
    ticket.contact = wanted.contact or ticket.contact
    ticket.urgent = ticket.urgent or wanted.urgent
    ticket.shopper_waits = True
    if ticket.status == "resolved":
        ticket.status = "waiting"
    ticket.save()
    ticket_opened.send(None, ticket=ticket, is_new=found is None)
