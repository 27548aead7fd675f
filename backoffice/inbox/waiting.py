"""Shoppers who wait for a person, and what they are told when nobody comes."""

from datetime import timedelta
from typing import Any

from django.db.models import Case, F, OuterRef, Q, QuerySet, Subquery, When
from django.db.models.functions import Coalesce
from django.dispatch import receiver
from django.utils import timezone

from assistant.conversations import lookup, updates
from assistant.conversations.models import Conversation, StoredTurn
from assistant.dialogue.handoff import nobody_there
from assistant.signals import ticket_opened
from assistant.tickets.models import Ticket
from common import jobs
from common.database.transactions import writing

PATIENCE = timedelta(minutes=3)
OPEN = ("waiting", "taken")


def with_wait(tickets: QuerySet[Ticket]) -> QuerySet[Any]:
    """Adds `waits_since`, which is null while it is the shopper's turn to write."""
    answered = OuterRef("answered_id")
    unanswered = StoredTurn.objects.filter(
        conversation_id=OuterRef("conversation_id"), last_id__gt=answered, position__gt=answered
    )
    first_unanswered = Subquery(unanswered.order_by("last_id").values("created_at")[:1])
    since = Case(
        When(status="resolved", then=None),
        When(first_reply_at=None, then=F("created_at")),
        When(status="waiting", then=Coalesce(first_unanswered, "created_at")),
        When(shopper_waits=True, then=first_unanswered),
    )
    return tickets.annotate(waits_since=since)


def latest_ticket(conversation: Conversation) -> Any:
    """With its `waits_since`, or None."""
    return with_wait(conversation.tickets.order_by("created_at")).last()


@receiver(ticket_opened)
def _on_a_hand_off(ticket: Ticket, is_new: bool, **kwargs: Any) -> None:
    # The turn is not stored yet, so this is the state before it.
    before = None if is_new else lookup.get(ticket.conversation_id)
    if before and before.state.mode == "human":
        ticket.staff_mailed = False  # it has turned urgent
    else:
        join_the_queue(ticket)  # whoever had it before may have left
        if before and ticket.first_reply_at:
            ticket.answered_id = before.last_id  # what lies between was said to the assistant
    ticket.save()


def join_the_queue(ticket: Ticket) -> None:
    ticket.status = "waiting"
    ticket.assignee = ""
    ticket.assignee_name = ""
    ticket.staff_mailed = False
    jobs.enqueue(say_that_nobody_came, delay=PATIENCE.total_seconds(), ticket_id=ticket.id)


@jobs.handler(attempts=3, give_up=None)  # the ticket stays in the queue
def say_that_nobody_came(ticket_id: str) -> None:
    with writing():
        ticket = Ticket.objects.select_for_update().filter(id=ticket_id, status="waiting", shopper_waits=True).first()
        if ticket and _still_expects_somebody(lookup.locked(ticket.conversation_id)):
            with (
                updates.changing(ticket.conversation_id) as (conversation, state),
                updates.speaking(conversation, state) as turn,
            ):
                nobody_there(turn, has_contact=bool(ticket.contact))


def _still_expects_somebody(conversation: Conversation) -> bool:
    """Not if they have been told, or have asked anew since: that has a job of its own."""
    about_staff = Q(templates__contains="person.coming") | Q(templates__contains="person.away")
    last = conversation.turns.filter(about_staff).defer("trace").order_by("last_id").last()
    is_settled = last and ("person.away" in last.templates or timezone.now() - last.created_at < PATIENCE)
    return conversation.state.mode == "human" and not is_settled
