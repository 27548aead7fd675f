"""The shop's data as the facts that rules read. All of them go into the trace, so that a draft can be replayed."""

from datetime import date, datetime

from assistant.dialogue.context import Context
from assistant.dialogue.facts import delivered_at
from orders.types import Change, Order, Terms
from workflows.content import Value

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


def of_order(context: Context, order: Order) -> dict[str, Value | None]:
    now = context.now
    hours = (now - order.placed_at).total_seconds() / 3600 if order.placed_at else None
    placed = _day(order.placed_at, now)
    delivered = _day(delivered_at(order), now)
    ships_by = _day(order.ships_by, now)
    return {
        "order.status": order.status,
        "order.total": None if order.total is None else float(order.total),
        "order.currency": order.currency,
        "order.tags": order.tags,
        "order.is_copy": order.is_copy,
        "order.placed_on": placed.isoformat() if placed else None,
        "order.delivered_on": delivered.isoformat() if delivered else None,
        "order.hours_since_placed": None if hours is None else round(hours, 2),
        "order.days_since_placed": None if hours is None else round(hours / 24, 3),
        # Whole days, so that the last day of a return window lasts until midnight.
        "order.days_since_delivery": (now.date() - delivered).days if delivered else None,
        "order.before_ships_by": ships_by is not None and now.date() <= ships_by,
        "items.tags": sorted({tag for item in order.items for tag in item.tags}),
        "items.skus": [item.sku for item in order.items],
        "customer.tags": order.customer.tags,
        "channel": context.channel,
        "time.today": now.date().isoformat(),
        "time.weekday": WEEKDAYS[now.weekday()],
        "time.hour": now.hour,
    }


def of_change(context: Context, order: Order, change: Change) -> dict[str, Value | None]:
    """The items are those that the change covers, and their tags include the catalogue's."""
    skus = {line.sku for line in change.items} or {item.sku for item in order.items}
    tags = {tag for item in order.items if item.sku in skus for tag in item.tags}
    tags.update(tag for product in context.shop.products(skus).values() for tag in product.tags)
    orders, returns = context.shop.history(order) or (None, None)
    terms = change if isinstance(change, Terms) else None
    return of_order(context, order) | {
        "items.tags": sorted(tags),
        "items.skus": sorted(skus),
        "customer.orders": orders,
        "customer.returns": returns,
        "request.kind": change.kind,
        "request.reason": change.reason or "",
        "request.amount": float(terms.amount) if terms and terms.amount is not None else None,
        "request.extra": float(terms.extra) if terms else None,
    }


def _day(when: date | None, now: datetime) -> date | None:
    return when.astimezone(now.tzinfo).date() if isinstance(when, datetime) else when
