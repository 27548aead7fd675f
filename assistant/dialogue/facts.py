"""The shop's data as the facts that replies show."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from decimal import Decimal

from languages.words import Topic
from orders.carriers.types import ParcelEvent
from orders.changes.items import items_by_sku
from orders.types import Item, Order, Product, Request, Terms
from workflows.facts import Fact, Facts, Moment, Money, Phrase

MOST_ITEMS_NAMED = 12
_NEEDS_ITS_NAME = Topic("options").words("NEEDS_ITS_NAME")


def money(amount: Decimal | None, currency: str | None) -> Money | None:
    """Nothing to pay is no amount: `{% if %}` then leaves the sentence out."""
    return Money(amount, currency) if amount else None


def variant_name(thing: Item | Product) -> str:
    return f"{thing.name} ({options_name(thing)})" if thing.options else thing.name


def options_name(thing: Item | Product) -> str:
    """A value such as "yes" or "8" says nothing without its option's name."""
    return ", ".join(
        f"{option} {value}" if value.isdigit() or value.lower() in _NEEDS_ITS_NAME else value
        for option, value in thing.options.items()
    )


def counted(item: Item, quantity: int) -> str:
    return variant_name(item) if quantity == item.quantity == 1 else f"{quantity} × {variant_name(item)}"


def item_names(items: Iterable[Item]) -> list[str]:
    names = [counted(item, item.quantity) for item in items if item.quantity]
    more = len(names) - MOST_ITEMS_NAMED
    return names if more <= 0 else [*names[:MOST_ITEMS_NAMED], f"… (+{more})"]


def from_order(order: Order, now: datetime, values: Mapping[str, Fact]) -> Facts:
    """Shopclerk's own orders are true now. A copy was true when its source said so."""
    return Facts(values, f"order:{order.number}", now if order.is_own else order.as_of or now)


def order_facts(order: Order, now: datetime) -> Facts:
    return from_order(
        order,
        now,
        {
            "number": order.number,
            "status": Phrase(f"word.{order.status}"),
            "items": item_names(order.items),
            "total": money(order.total, order.currency),
            "placed_on": order.placed_at,
            "delivered_on": delivered_at(order),
            "ships_by": order.ships_by,
            "note": order.note,
            "pay_url": order.pay_url,
            "as_of": Moment(order.as_of or now),
        },
    )


def event_facts(event: ParcelEvent) -> Facts:
    """The time is the carrier's own, since it often comes with no zone."""
    values = {
        "text": event.text,
        "place": event.place,
        "on": event.at.date() if event.at else None,
        "time": f"{event.at:%H:%M}" if event.at else None,
    }
    return Facts(values, f"carrier:{event.source}", event.read_at)


def delivered_at(order: Order) -> datetime | None:
    """When the last parcel arrived, if all have."""
    dates = [shipment.delivered_at for shipment in order.shipments if shipment.delivered_at]
    complete = dates and len(dates) == len(order.shipments) and order.status != "partly_shipped"
    return order.delivered_at or (max(dates) if complete else None)


def request_facts(order: Order, terms: Terms, products: Mapping[str, Product], now: datetime) -> Facts:
    """Of a proposal, or of the request that it became."""
    items = items_by_sku(order)
    lines = []
    for line in terms.items:
        old = counted(items[line.sku], line.quantity) if line.sku in items else _named(line.sku, products)
        lines.append(f"{old} → {_named(line.new_sku, products)}" if line.new_sku else old)
    stored = terms if isinstance(terms, Request) else None
    values: dict[str, Fact] = {
        "kind": Phrase(f"word.{terms.kind}"),
        "items": lines or item_names(order.items),
        "amount": money(terms.amount, terms.currency),
        "amount_unsettled": terms.amount is None,
        "extra": money(terms.extra, terms.currency),
        "reason": terms.reason,
        "problem": Phrase(f"word.{terms.problem}") if terms.problem else None,
        "reference": stored.reference if stored else None,
        "status": Phrase(f"word.{stored.status}") if stored else None,
        "tracking_number": stored.tracking_number if stored else None,
        "note": stored.note if stored else None,
    }
    return from_order(order, now, values)


def change_facts(order: Order, terms: Terms, products: Mapping[str, Product], now: datetime) -> dict[str, Facts]:
    """The two sets that every reply about a change gets."""
    return {"order": order_facts(order, now), "request": request_facts(order, terms, products, now)}


def _named(sku: str, products: Mapping[str, Product]) -> str:
    return variant_name(products[sku]) if sku in products else sku


def said(**values: Fact) -> Facts:
    """What the shopper or the dialogue supplied, which needs no receipt."""
    return Facts(values)
