"""Finding one customer in everything that is stored."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast
from django.utils.translation import gettext as _

from assistant.inbox.models import Note
from assistant.models import Conversation, StoredTurn, Ticket
from assistant.tools.models import Proposal
from common.errors import Refused
from common.text import clean
from orders.keys import email_key, phone_key, same_phone
from orders.models import Customer, Order, Request
from orders.types import STILL_OPEN

type Kind = Literal["id", "email", "phone"]

_NOTHING = "(?!)"  # a pattern that matches nowhere
_PHONE_DIGITS = 9  # the last ones, which stay the same with or without a country's or a trunk's prefix


@dataclass
class Person:
    ids: set[str] = field(default_factory=set)
    emails: set[str] = field(default_factory=set)
    phones: set[str] = field(default_factory=set)
    orders: list[Order] = field(default_factory=list)
    conversations: set[str] = field(default_factory=set)
    mentioned_in: set[str] = field(default_factory=set)  # other people's conversations

    def is_(self, customer_id: str, email: str, phone: str) -> bool:
        """The first that a record has decides: a household shares a phone, and sometimes an email."""
        if customer_id:
            return customer_id in self.ids
        if email_key(email):
            return email_key(email) in self.emails
        return any(same_phone(phone, known) for known in self.phones)

    @property
    def numbers(self) -> list[str]:
        return [order.number for order in self.orders]

    @property
    def requests(self) -> QuerySet[Request]:
        return Request.objects.filter(order__in=self.orders)

    @property
    def customers(self) -> list[Customer]:
        maybe = Customer.objects.filter(
            Q(key__in=[f"id:{id}" for id in self.ids]) | _contacts(self.emails, self.phones)
        )
        return [row for row in maybe if self.is_(row.shop_id, row.email, row.phone)]

    @property
    def proposals(self) -> QuerySet[Proposal]:
        theirs = Q(customer_id__in=self.ids) | Q(customer_id="", email__iregex=self.contact_pattern)
        return Proposal.objects.filter(theirs | Q(order__in=self.numbers))

    @property
    def open_matters(self) -> int:
        tickets = Ticket.objects.filter(conversation__in=self.conversations).exclude(status="resolved")
        return tickets.count() + self.requests.filter(status__in=STILL_OPEN).count()

    @property
    def contact_pattern(self) -> str:
        """Their emails and phones as anyone might type them. Python and both databases read it alike."""
        emails = [rf"(?<![a-z0-9._%+-]){re.escape(email)}(?![a-z0-9-]|\.[a-z0-9])" for email in sorted(self.emails)]
        return "|".join([*emails, *map(_phone_pattern, sorted(self.phones))]) or _NOTHING

    def counts(self) -> dict[str, int]:
        return {
            _("customer records"): len(self.customers),
            _("orders"): len(self.orders),
            _("requests"): self.requests.count(),
            _("conversations"): len(self.conversations),
            _("mentions in other people's conversations"): len(self.mentioned_in),
        }


def find(kind: Kind, typed: str) -> Person:
    """Raises `Refused` for what names nobody, or more than one customer. It reads every stored message."""
    person = _named(kind, clean(typed))
    for _link in range(2):  # an email leads to an account, and that to its other emails
        _add_orders(person)
        for signed_in in _signed_in(person):
            _learn(person, *signed_in[1:])
    person.conversations = {id for id, *_who in _signed_in(person)}
    _add_other_conversations(person)
    if not any(person.counts().values()) and not person.proposals.exists():
        raise Refused("not_found", _("Nothing is stored about that customer."), 404)
    return person


def _named(kind: Kind, name: str) -> Person:
    if not {"id": name, "email": email_key(name), "phone": phone_key(name)}[kind]:
        raise Refused("invalid_request", _("Give a whole customer id, email address or phone number."), 400)
    if kind == "id":
        return Person(ids={name})
    person = Person(emails={email_key(name)}) if kind == "email" else Person(phones={name})
    buyers = (order.data.customer for order in Order.objects.filter(_contacts(person.emails, person.phones)))
    chats = Conversation.objects.filter(_given(kind, person))
    seen = {(one.id or "", one.email or "", one.phone or "") for one in buyers}
    records = Customer.objects.filter(_contacts(person.emails, person.phones))
    seen |= set(records.values_list("shop_id", "email", "phone"))
    seen |= set(chats.values_list("customer_id", "email", "phone"))
    seen = {who for who in seen if kind == "email" or same_phone(name, who[2])}
    ids = {who[0] for who in seen} - {""}
    emails = {email_key(who[1]) for who in seen if not who[0]} - {email_key(who[1]) for who in seen if who[0]} - {""}
    if len(several := sorted(ids if kind == "email" else ids | emails)) > 1:
        message = _("Several customers share that: %s. Name each by its id or email.") % ", ".join(several[:10])
        raise Refused("ambiguous", message)
    for who in seen:
        _learn(person, *who)
    return person


def _learn(person: Person, customer_id: str | None, email: str | None, phone: str | None) -> None:
    person.ids |= {customer_id} if customer_id else set()
    person.emails |= {email_key(email)} - {""}
    person.phones |= {phone} if phone and phone_key(phone) else set()


def _contacts(emails: Iterable[str], phones: Iterable[str]) -> Q:
    return Q(email_key__in=emails) | Q(phone_key__in=[phone_key(phone) for phone in phones])


def _add_orders(person: Person) -> None:
    maybe = Order.objects.filter(Q(customer_id__in=person.ids) | _contacts(person.emails, person.phones))
    person.orders = [
        order
        for order in maybe.order_by("number")
        if person.is_(order.customer_id, order.email_key, order.data.customer.phone or "")
    ]
    for buyer in (order.data.customer for order in person.orders):
        _learn(person, buyer.id, buyer.email, buyer.phone)


def _given(column: str, person: Person) -> Q:
    """Most are empty, and SQLite runs a pattern in Python."""
    return ~Q(**{column: ""}) & Q(**{f"{column}__iregex": person.contact_pattern})


def _signed_in(person: Person) -> list[tuple[str, str, str, str]]:
    by_contact = Q(customer_id="") & (_given("email", person) | _given("phone", person))
    maybe = Conversation.objects.filter(Q(owner__in=[f"customer:{id}" for id in person.ids]) | by_contact)
    return [row for row in maybe.values_list("id", "customer_id", "email", "phone") if person.is_(*row[1:])]


def _add_other_conversations(person: Person) -> None:
    """A guest's is theirs if it got at one of their orders, or gave their contact and got at nobody else's."""
    about, gave_it = _about_their_orders(person), _giving(person.contact_pattern)
    ids = (about | gave_it | _written_by_staff(person.contact_pattern)) - person.conversations
    for other in Conversation.objects.filter(id__in=ids):
        looks_theirs = other.id in about or (other.id in gave_it and not _has_seen_an_order(other))
        (person.conversations if looks_theirs and not other.shopper.is_known else person.mentioned_in).add(other.id)


def _turns() -> QuerySet[Any]:
    return StoredTurn.objects.alias(replied=Cast("replies", TextField()))


def _about_their_orders(person: Person) -> set[str]:
    if not person.orders:
        return set()
    # A fact's receipt names its order. One database escapes Chinese in JSON, and the other does not.
    sources = {
        json.dumps(f"order:{number}", ensure_ascii=plain) for number in person.numbers for plain in (True, False)
    }
    told = "|".join(map(re.escape, sorted(sources)))
    return {
        *_turns().filter(replied__regex=told).values_list("conversation", flat=True),
        *Ticket.objects.filter(order__in=person.numbers).values_list("conversation", flat=True),
        *person.requests.values_list("conversation_id", flat=True),
    }


def _giving(contact: str) -> set[str]:
    return {
        *_turns().filter(text__iregex=contact).values_list("conversation", flat=True),
        *Ticket.objects.filter(contact__iregex=contact).values_list("conversation", flat=True),
    }


def _written_by_staff(contact: str) -> set[str]:
    return {
        *_turns().filter(kind="staff", replied__iregex=contact).values_list("conversation", flat=True),
        *Note.objects.filter(text__iregex=contact).values_list("conversation", flat=True),
    }


def _has_seen_an_order(conversation: Conversation) -> bool:
    return _turns().filter(replied__contains='"order:', conversation=conversation).exists()


def _phone_pattern(phone: str) -> str:
    digits = re.sub(r"[^0-9]", "", clean(phone))[-_PHONE_DIGITS:]
    return "[ ().-]*".join(f"[{digit}{chr(ord('０') + int(digit))}]" for digit in digits) + "(?![0-9])"
