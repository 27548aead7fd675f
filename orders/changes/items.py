"""Which items of an order a request can still cover."""

from collections import Counter

from orders import money
from orders.types import SENT_BACK, SWAPS, Item, Kind, Order, OrderData, Refund, Request


def items_by_sku(order: OrderData) -> dict[str, Item]:
    """The order's items, with lines of one SKU counted together."""
    items: dict[str, Item] = {}
    for item in order.items:
        if earlier := items.get(item.sku):
            items[item.sku] = earlier.model_copy(update={"quantity": earlier.quantity + item.quantity})
        elif item.quantity:
            items[item.sku] = item
    return items


def available(order: Order, kind: Kind) -> dict[str, int]:
    """How many of each item a new request of this kind can still cover."""
    used: Counter[str] = Counter()
    for request in order.requests:
        if _uses_up(request, kind):
            used.update({line.sku: line.quantity for line in request.items})
    if kind != "problem" and order.refunds:
        for refund in money.not_for(order.requests, order):
            used += Counter(refund.skus) | _units_refunded(order, [refund])
        # The shop may have refunded more than a return asked. What it gave back for a swap covers no item.
        swaps = [request for request in order.requests if request.kind in SWAPS]
        used |= _units_refunded(order, money.not_for(swaps, order))
    left = {sku: item.quantity - used[sku] for sku, item in items_by_sku(order).items()}
    return {sku: quantity for sku, quantity in left.items() if quantity > 0}


def _units_refunded(order: Order, refunds: list[Refund]) -> Counter[str]:
    """A refund names its items but not how many. Its amount tells."""
    items = items_by_sku(order)
    paid = money.paid_per_sku(order) or {}
    units: Counter[str] = Counter()
    for refund in refunds:
        skus = set(refund.skus) & set(items) & set(paid)
        worth = sum((paid[sku] for sku in skus), money.ZERO)
        if worth:
            for sku in skus:
                units[sku] += int(round(items[sku].quantity * refund.amount / worth, 2))
    return units


def _uses_up(request: Request, kind: Kind) -> bool:
    if kind == "problem":
        return request.kind == "problem" and request.is_open
    if request.kind == "change_order":
        return request.status == "pending"
    return request.stands and request.kind in SENT_BACK
