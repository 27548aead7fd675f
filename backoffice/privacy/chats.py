"""Which conversations are a person's own, and which only mention them. What a message says never makes it theirs."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import batched
from typing import Any

from django.db.models import Model, Q, TextField
from django.db.models.functions import Cast
from django.utils.translation import gettext as _

from assistant.channels.widget.models import Rating
from assistant.conversations.contacts import shopper_of
from assistant.conversations.models import Conversation, StoredTurn
from assistant.tickets.models import Ticket
from backoffice.inbox.models import Note
from backoffice.privacy.mentions import Mentions, spellings_of
from backoffice.privacy.people import Person
from orders import queries
from orders.lookup_keys import email_key, same_phone
from orders.types import ERASED

# Where a conversation keeps text, besides its state.
TEXTS: dict[type[Model], list[str]] = {
    Ticket: ["asked"],
    StoredTurn: ["text", "replies", "trace", "unanswered"],
    Note: ["text"],
    Rating: ["comment"],
}
_SOURCE = "order:"  # how a fact's receipt names its order
_ORDERS_COMPARED = 100


@dataclass(frozen=True)
class Chat:
    conversation: Conversation
    why: str


def sort(person: Person) -> tuple[list[Chat], list[Chat]]:
    """Their own, and the mentions. It reads every stored message."""
    theirs = []
    mentions = []
    shown_an_order = _shown_an_order(person)
    candidates = {*shown_an_order, *_signed_in(person), *_giving_a_contact(person), *_naming(person.mentions)}
    for ids in batched(sorted(candidates), 500, strict=False):
        for conversation in Conversation.objects.filter(id__in=ids).order_by("id"):
            if why := _why_theirs(conversation, person):
                theirs.append(Chat(conversation, why))
            elif conversation.id in shown_an_order:
                mentions.append(Chat(conversation, _("Somebody else was shown their order")))
            elif _mentions(conversation, person):
                mentions.append(Chat(conversation, _("Names them, their contact, address or order")))
    return theirs, mentions


def mentions_in(conversation: Conversation, person: Person) -> Mentions:
    """Less what its own shopper has too: a household's address, or a namesake's name."""
    orders = queries.orders_of(shopper_of(conversation), _ORDERS_COMPARED)
    numbers = person.numbers
    own = spellings_of(order for order in orders if order.number not in numbers)
    return Mentions(person.mentions.spellings - own)


def _why_theirs(conversation: Conversation, person: Person) -> str:
    """Empty if it is not. A guest who also got at somebody else's order could be either of the two."""
    if conversation.shopper.is_known:
        return _("Signed in") if person.is_(conversation.customer_id, conversation.email, conversation.phone) else ""
    state = conversation.state
    proven = {*state.proven, *_orders_shown(conversation)}
    if proven - person.numbers:
        return ""
    if state.verified_email and email_key(state.verified_email) not in person.emails:
        return ""
    if proven:
        return "" if _is_the_recipient(state.contact, person) else _("Proved one of their orders")
    if person.is_reached_at(state.verified_email):
        return _("Proved their email with a code")
    if any(map(person.is_reached_at, [state.contact, *state.left])):
        return _("Gave the contact as their own")
    return ""


def _is_the_recipient(contact: str, person: Person) -> bool:
    """Whoever gets a gift can prove its order with their own phone."""
    if any(same_phone(contact, phone) for phone in person.phones):
        return False
    gifts = (row.data for row in person.orders if row.data.ship_to.name != row.data.customer.name)
    return any(same_phone(contact, order.ship_to.phone) for order in gifts)


def _contacts(conversation: Conversation) -> list[str]:
    state = conversation.state
    return [state.contact, *state.left, *conversation.tickets.values_list("contact", flat=True)]


def _orders_shown(conversation: Conversation) -> set[str]:
    """The state forgets a proof after a while. The receipts of what was said stay."""
    replies = (reply for each in conversation.turns.values_list("replies", flat=True) for reply in each)
    sources = {receipt["source"] for reply in replies for receipt in reply.get("facts", [])}
    return {source.removeprefix(_SOURCE) for source in sources if source.startswith(_SOURCE) and ERASED not in source}


def _mentions(conversation: Conversation, person: Person) -> bool:
    texts: list[Any] = [_contacts(conversation)]
    for model, columns in TEXTS.items():
        texts += model._default_manager.filter(conversation=conversation).values_list(*columns)
    return mentions_in(conversation, person).are_in(texts)


def _signed_in(person: Person) -> Iterator[str]:
    maybe = Q(owner__in=[f"customer:{id}" for id in person.ids]) | (Q(customer_id="") & ~Q(email="", phone=""))
    for id, *identity in Conversation.objects.filter(maybe).values_list("id", "customer_id", "email", "phone"):
        if person.is_(*identity):
            yield id


def _shown_an_order(person: Person) -> set[str]:
    if not person.orders:
        return set()
    # One database escapes Chinese in JSON, and the other does not.
    sources = {json.dumps(_SOURCE + number, ensure_ascii=plain) for number in person.numbers for plain in (True, False)}
    turns = StoredTurn.objects.alias(replied=Cast("replies", TextField()))
    told = turns.filter(replied__regex="|".join(map(re.escape, sorted(sources))))
    return {*told.values_list("conversation", flat=True), *person.requests.values_list("conversation_id", flat=True)}


def _giving_a_contact(person: Person) -> Iterator[str]:
    numbers = person.numbers
    for id, document in Conversation.objects.values_list("id", "state_document").iterator():
        state = json.loads(document)
        contacts = [state.get("contact", ""), state.get("verified_email", ""), *state.get("left", [])]
        if any(map(person.is_reached_at, filter(None, contacts))) or numbers.intersection(state.get("proven", [])):
            yield id
    for id, contact in Ticket.objects.exclude(contact="").values_list("conversation", "contact").iterator():
        if person.is_reached_at(contact):
            yield id


def _naming(mentions: Mentions) -> Iterator[str]:
    """Only what people wrote. The assistant only repeats that, or an order that it keeps a receipt of."""
    written = [
        StoredTurn.objects.filter(kind="shopper").values_list("conversation", "text"),
        StoredTurn.objects.exclude(kind="shopper").values_list("conversation", "replies"),
        Ticket.objects.values_list("conversation", "asked"),
        Note.objects.exclude(text="").values_list("conversation", "text"),
        Rating.objects.exclude(comment="").values_list("conversation", "comment"),
    ]
    for rows in written:
        yield from (id for id, text in rows.iterator() if mentions.are_in(text))
