"""Erased customers: their orders without them, and keeping them out when the shop's data comes again.

Only salted digests are kept. The salt is in the database, so it travels with a backup and outlasts the secret key.
"""

import hmac
import re
import secrets
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime, time, timedelta
from typing import Any

from django.utils import timezone

from orders import actions, models
from orders.lookup_keys import email_key, national_number
from orders.types import ERASED, UNSHIPPED, Customer, OrderData, ShipTo

_PERSONAL: dict[str, Any] = {
    "customer": True,
    "ship_to": True,
    "note": True,
    "pay_url": True,
    "tags": True,
    "items": {"__all__": {"options"}},  # an engraving, or a gift card's address
    "shipments": {"__all__": {"tracking_number"}},  # the carrier's page shows where it went
}
_SHOPPERS = re.compile(r"(?:customer|email|phone|visitor):.*?(?= \([^()]*\)\Z|\Z)", re.DOTALL)  # see `Caller.owner`


def remember(ids: Collection[str], contacts: Collection[str]) -> None:
    """Inside a transaction. `contacts` are emails and phones that no other customer has."""
    emails = [contact for contact in contacts if "@" in contact]
    # A household shares a phone, so it outweighs an order's id or email only for somebody known by nothing else.
    phone = "phone" if ids or emails else "only phone"
    names = [f"id:{id}" for id in ids]
    names += [f"email:{email_key(email)}" for email in emails]
    names += [f"{phone}:{national_number(contact)}" for contact in contacts if contact not in emails]
    _mark(names)


def kept_out(orders: Sequence[OrderData], rows: Mapping[str, models.Order]) -> Sequence[OrderData]:
    """The orders as they may be stored. Call it inside the transaction, once their stored `rows` are locked."""
    salt = _stored_salt()
    if not salt:
        return orders
    names = {name for order in orders for name in (_name_of(order), *_names_of(order.customer))}
    digests = {_digest(salt, name): name for name in names}
    marks = models.ErasedName.objects.filter(digest__in=digests).values_list("digest", "erased_at")
    erased_at = {digests[digest]: at for digest, at in marks}
    if not erased_at:
        return orders
    theirs = {_name_of(order) for order in orders if _is_erased(order, rows.get(order.number), erased_at)}
    newly_known = theirs - erased_at.keys()
    _mark(newly_known)  # a later file may give the number and an address, and no buyer
    for row in rows.values():
        if _name_of(row) in newly_known:  # and an earlier one may have
            erase_order(row)
    return [_anonymous(order) if _name_of(order) in theirs else order for order in orders]


def _is_erased(order: OrderData, row: models.Order | None, erased_at: Mapping[str, datetime]) -> bool:
    """An order that they placed after they were erased is a new dealing with the shop, and is kept whole."""
    if _name_of(order) in erased_at:
        return True
    times = [erased_at[name] for name in _names_of(order.customer) if name in erased_at]
    if not times:
        return False
    if row and models.Customer.key_of(row.data.customer):  # let in before, or somebody else's
        return False
    placed_at = order.placed_at or (row.data.placed_at if row else None)
    if placed_at is None or _may_be_the_day_of(placed_at, max(times)):
        status = row.status if row and "status" not in order.model_fields_set else order.status
        return status not in UNSHIPPED
    return placed_at <= max(times)


def _may_be_the_day_of(placed_at: datetime, moment: datetime) -> bool:
    """A file that gives only days puts each order at midnight."""
    return timezone.localtime(placed_at).time() == time.min and timedelta() <= moment - placed_at < timedelta(days=1)


def erase_order(row: models.Order) -> None:
    """Inside a transaction, with the row locked. Its requests and their log stay too."""
    _mark([_name_of(row)])
    row.hold(_anonymous(row.data))
    row.hidden_note = ""
    row.save()
    for entry in models.LogEntry.objects.filter(request__order=row):
        _erase_entry(entry)
    for stored in row.requests.all():
        _erase_request(stored)


def _erase_request(stored: models.Request) -> None:
    request = stored.data
    request.reason = None  # an open request may yet be sent, and must carry no placeholder
    request.note = ""
    request.tracking_number = None
    request.new_address = request.new_address and ShipTo(address=ERASED)
    stored.document = request.model_dump_json()
    stored.conversation_id = ""
    stored.save()
    if request.is_open and request.new_address:
        actions.call_off(request.id, actions.Audit(actor="the erasure"))


def _erase_entry(entry: models.LogEntry) -> None:
    entry.actor = _SHOPPERS.sub(ERASED, entry.actor)
    entry.asked_by = entry.asked_by and ERASED
    entry.shown = entry.shown and ERASED
    entry.note = entry.note and ERASED
    entry.before = _anonymous_document(entry.before)
    entry.after = _anonymous_document(entry.after)
    entry.save()


def _anonymous_document(document: str) -> str:
    return _anonymous(OrderData.model_validate_json(document)).model_dump_json(exclude_none=True)


def _anonymous(order: OrderData) -> OrderData:
    """What its source left out is still left out."""
    return type(order).model_validate(order.model_dump(exclude=_PERSONAL, exclude_unset=True))


def _name_of(order: OrderData | models.Order) -> str:
    return f"order:{order.number}"


def _names_of(buyer: Customer) -> list[str]:
    email = email_key(buyer.email)
    phone = national_number(buyer.phone)
    known = {"id": buyer.id, "email": email, "only phone": phone, "phone": "" if buyer.id or email else phone}
    return [f"{kind}:{name}" for kind, name in known.items() if name]


def _mark(names: Iterable[str]) -> None:
    if names := sorted(set(names)):
        salt = models.ErasureSalt.objects.get_or_create(id=1, defaults={"salt": secrets.token_hex()})[0].salt
        marks = [models.ErasedName(digest=_digest(salt, name), erased_at=timezone.now()) for name in names]
        models.ErasedName.objects.bulk_create(
            marks, update_conflicts=True, unique_fields=["digest"], update_fields=["erased_at"]
        )


def _stored_salt() -> str:
    """Empty until somebody is erased."""
    return models.ErasureSalt.objects.values_list("salt", flat=True).first() or ""


def _digest(salt: str, name: str) -> str:
    return hmac.digest(salt.encode(), name.encode(), "sha256").hex()
