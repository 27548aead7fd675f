"""Who a customer is: the ids, contacts and orders that one of their names leads to."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from assistant.conversations.models import Conversation
from assistant.tools.models import Proposal
from backoffice.privacy.mentions import Mentions, spellings_of
from common.errors import Refused
from common.text import clean
from orders.lookup_keys import email_key, phone_key, same_email, same_phone
from orders.models import Customer, LogEntry, Order, Request
from orders.types import OrderData, ShipTo

type Kind = Literal["id", "email", "phone"]
type Identity = tuple[str, str, str]  # a customer's id, email and phone


@dataclass
class Person:
    ids: set[str] = field(default_factory=set)
    emails: set[str] = field(default_factory=set)
    phones: set[str] = field(default_factory=set)
    orders: list[Order] = field(default_factory=list)
    left: set[str] = field(default_factory=set)  # other contacts, given in a chat: they prove nothing, and are scrubbed

    def is_(self, customer_id: str, email: str, phone: str) -> bool:
        """The first that a record has decides: a household shares a phone, and sometimes an email."""
        if customer_id:
            return customer_id in self.ids
        if email_key(email):
            return email_key(email) in self.emails
        return any(same_phone(phone, known) for known in self.phones)

    @cached_property
    def own_contacts(self) -> set[str]:
        """Their emails and phones, less those that another customer has too."""
        others = [row for row in self._records if not self.is_(row.shop_id, row.email, row.phone)]
        emails = self.emails - {row.email_key for row in others}
        phones = {phone for phone in self.phones if not any(same_phone(phone, row.phone) for row in others)}
        return emails | phones

    def is_reached_at(self, contact: str) -> bool:
        if "@" in contact:
            return email_key(contact) in self.own_contacts
        return any(same_phone(contact, own) for own in self.own_contacts - self.emails)

    def has_given(self, contact: str) -> bool:
        same = same_email if "@" in contact else same_phone
        return self.is_reached_at(contact) or any(same(contact, left) for left in self.left)

    @property
    def numbers(self) -> set[str]:
        return {order.number for order in self.orders}

    @property
    def requests(self) -> QuerySet[Request]:
        return Request.objects.filter(order__in=self.orders)

    @property
    def _records(self) -> QuerySet[Customer]:
        return Customer.objects.filter(Q(key__in=[f"id:{id}" for id in self.ids]) | _contacts(self.emails, self.phones))

    @property
    def customers(self) -> list[Customer]:
        return [row for row in self._records if self.is_(row.shop_id, row.email, row.phone)]

    @property
    def proposals(self) -> QuerySet[Proposal]:
        by_email = Proposal.objects.filter(customer_id="").values_list("email", flat=True).distinct()
        emails = [email for email in by_email if email_key(email) in self.emails]
        theirs = Q(customer_id__in=self.ids) | Q(customer_id="", email__in=emails)
        return Proposal.objects.filter(theirs | Q(order__in=self.numbers))

    @cached_property
    def mentions(self) -> Mentions:
        """Also of the addresses that their orders had before a change, or were to get."""
        earlier = LogEntry.objects.filter(request__order__in=self.orders).values_list("before", flat=True)
        orders = [*(order.data for order in self.orders), *map(OrderData.model_validate_json, earlier)]
        requests = [row.data for row in self.requests]
        changes = [*requests, *(row.change for row in self.proposals)]
        places = [change.new_address for change in changes if change.new_address]
        places += [ShipTo(name=row.name) for row in self.customers]
        places += [ShipTo(phone=phone) for phone in self.phones | self.left if "@" not in phone]
        spellings = spellings_of(orders, places)
        for email in self.emails | {left for left in self.left if "@" in left}:
            spellings.add_email(email)
        for code in (*self.ids, *(request.tracking_number or "" for request in requests)):
            spellings.add_code(code)
        return Mentions(spellings)


def identify(kind: Kind, typed: str) -> Person:
    """Raises `Refused` for a part of a name, or one that several customers have."""
    signed_in = set(_signed_in().values_list("customer_id", "email", "phone").distinct())
    person = _named(kind, clean(typed), signed_in)
    for _link in range(2):  # an email leads to an account, and that to its other emails
        _add_orders(person)
        for identity in [each for each in signed_in if person.is_(*each)]:
            _learn(person, *identity)
    owners = [f"customer:{id}" for id in person.ids] + [f"email:{email}" for email in person.emails]
    person.left = {left for each in Conversation.objects.filter(owner__in=owners) for left in each.state.left}
    return person


def _signed_in() -> QuerySet[Conversation]:
    return Conversation.objects.exclude(email="", phone="")


def _named(kind: Kind, name: str, signed_in: set[Identity]) -> Person:
    if not {"id": name, "email": email_key(name), "phone": phone_key(name)}[kind]:
        raise Refused("invalid_request", _("Give a whole customer id, email address or phone number."), 400)
    if kind == "id":
        return Person(ids={name})
    person = Person(emails={email_key(name)}) if kind == "email" else Person(phones={name})
    buyers = (order.data.customer for order in Order.objects.filter(_contacts(person.emails, person.phones)))
    seen = {(one.id or "", one.email or "", one.phone or "") for one in buyers}
    records = Customer.objects.filter(_contacts(person.emails, person.phones))
    seen |= set(records.values_list("shop_id", "email", "phone"))
    seen |= signed_in
    seen = {who for who in seen if _shares_a_contact(person, who)}
    ids = {customer_id for customer_id, _email, _phone in seen if customer_id}
    account_emails = {email_key(email) for customer_id, email, _phone in seen if customer_id}
    guest_emails = {email_key(email) for _id, email, _phone in seen} - account_emails - {""}
    several = sorted(ids if kind == "email" else ids | guest_emails)
    if len(several) > 1:
        message = _("Several customers share that: %s. Name each by its id or email.") % ", ".join(several[:10])
        raise Refused("ambiguous", message)
    for who in seen:
        _learn(person, *who)
    return person


def _shares_a_contact(person: Person, who: Identity) -> bool:
    _id, email, phone = who
    if email_key(email) in person.emails:
        return True
    return any(same_phone(own, phone) for own in person.phones)


def _learn(person: Person, customer_id: str | None, email: str | None, phone: str | None) -> None:
    if customer_id:
        person.ids.add(customer_id)
    person.emails |= {email_key(email)} - {""}
    if phone and phone_key(phone):
        person.phones.add(phone)


def _contacts(emails: Iterable[str], phones: Iterable[str]) -> Q:
    return Q(email_key__in=emails) | Q(phone_key__in=[phone_key(phone) for phone in phones])


def stored_orders(person: Person) -> list[Order]:
    maybe = Order.objects.filter(Q(customer_id__in=person.ids) | _contacts(person.emails, person.phones))
    return [
        order
        for order in maybe.order_by("number")
        if person.is_(order.customer_id, order.email_key, order.data.customer.phone or "")
    ]


def _add_orders(person: Person) -> None:
    person.orders = stored_orders(person)
    for buyer in (order.data.customer for order in person.orders):
        _learn(person, buyer.id, buyer.email, buyer.phone)
