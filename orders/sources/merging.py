"""Which of two accounts of an order is the newer, and what the order is once both are known. No database here."""

from datetime import datetime
from decimal import Decimal

from pydantic import BaseModel

from orders.sources.incoming import GENERATED
from orders.types import UNSHIPPED, Item, OrderData, Refund, Shipment, Status

_STAGE: dict[Status, int] = {
    "unpaid": 0,
    "on_hold": 1,
    "paid": 1,
    "packing": 2,
    "partly_shipped": 3,
    "shipped": 4,
    "delivered": 5,
    "cancelled": 6,
    "refunded": 6,
}


def merged(stored: OrderData, incoming: OrderData, dated_at: datetime | None) -> OrderData | None:
    """The stored order with whatever `incoming` gives, or None where `incoming` is the older account.

    `dated_at` is the latest time that a source itself stated. Where times do not settle it, progress does: an order
    moves forward, and its parcels and refunds only grow.
    """
    if incoming.as_of and dated_at and incoming.as_of < dated_at:
        return None
    if incoming.as_of and stored.as_of and incoming.as_of > stored.as_of:
        return _combined(stored, incoming)
    status, refunds, parcels = _progress(stored, incoming)
    if status < 0 < refunds:  # a source that never says "delivered" still reports the refund that came after
        return stored.model_copy(update={"refunds": _refunds(stored.refunds, incoming.refunds)})
    progress = status or refunds or parcels
    seems_older = incoming.as_of and stored.as_of and incoming.as_of < stored.as_of
    return None if progress < 0 or (seems_older and progress == 0) else _combined(stored, incoming)


def _progress(stored: OrderData, incoming: OrderData) -> tuple[int, Decimal, int]:
    """How far `incoming` is ahead in status, in refunds and in parcels. Zero where it does not say."""
    given = incoming.model_fields_set
    statuses = {stored.status, incoming.status}
    held = "on_hold" in statuses and statuses <= set(UNSHIPPED)  # a hold comes and goes at any time before shipping
    return (
        _STAGE[incoming.status] - _STAGE[stored.status] if "status" in given and not held else 0,
        _refunded(incoming.refunds) - _refunded(stored.refunds) if "refunds" in given else Decimal(0),
        _tracked(incoming.shipments) - _tracked(stored.shipments) if _tracked(incoming.shipments) else 0,
    )


def overlaid[T: BaseModel](stored: T, incoming: T) -> T:
    """Only the fields that the source gave."""
    return stored.model_copy(update={name: getattr(incoming, name) for name in incoming.model_fields_set})


def _combined(stored: OrderData, incoming: OrderData) -> OrderData:
    order = overlaid(stored, incoming)
    given = incoming.model_fields_set
    order.as_of = stored.as_of
    # An order that went to another customer must not stay open to the first one's email and phone.
    reassigned = stored.customer.id and incoming.customer.id and stored.customer.id != incoming.customer.id
    order.customer = incoming.customer if reassigned else overlaid(stored.customer, incoming.customer)
    order.ship_to = overlaid(stored.ship_to, incoming.ship_to)
    if "items" in given:
        order.items = _items(stored.items, incoming.items)
    if "shipments" in given:
        order.shipments = _shipments(stored.shipments, incoming.shipments)
    if "refunds" in given:
        order.refunds = _refunds(stored.refunds, incoming.refunds)
    return order


def _items(stored: list[Item], incoming: list[Item]) -> list[Item]:
    unmatched = list(stored)
    items = []
    for item in incoming:
        if earlier := next((other for other in unmatched if _same_item(other, item)), None):
            unmatched.remove(earlier)
            update = overlaid(earlier, item)
            update.sku = earlier.sku
            if "paid" not in item.model_fields_set and update.quantity != earlier.quantity:
                update.paid = None  # it was for another number of them
            items.append(update)
        else:
            items.append(item)
    return items


def _same_item(stored: Item, incoming: Item) -> bool:
    if stored.sku == incoming.sku:
        return True
    return incoming.sku.startswith(GENERATED) and not incoming.options and stored.name == incoming.name


def _shipments(stored: list[Shipment], incoming: list[Shipment]) -> list[Shipment]:
    if incoming and _tracked(stored) and not _tracked(incoming):
        return stored  # the source knows that it was sent, and has no tracking to give
    known = {parcel.tracking_number: parcel for parcel in stored if parcel.tracking_number}
    return [overlaid(known.get(parcel.tracking_number or "", parcel), parcel) for parcel in incoming]


def _refunds(stored: list[Refund], incoming: list[Refund]) -> list[Refund]:
    """Exports give one running total. The refunds on record stay, and what is new in the total joins them."""
    is_total = len(incoming) == 1 and incoming[0].at is None and not incoming[0].skus
    more = _refunded(incoming) - _refunded(stored)
    if not is_total or more < 0:
        return incoming
    return [*stored, Refund(amount=more)] if more else stored


def _refunded(refunds: list[Refund]) -> Decimal:
    return sum((refund.amount for refund in refunds), Decimal(0))


def _tracked(shipments: list[Shipment]) -> int:
    return sum(bool(parcel.tracking_number) for parcel in shipments)
