"""Why a change cannot be made."""

from collections.abc import Mapping

from common.errors import Refused
from orders.changes.items import available, items_by_sku
from orders.changes.stock import stock_needed
from orders.types import BEFORE_SHIPPING, CLOSED, SENT_BACK, SHIPPED, SWAPS, Change, Kind, Line, Order, Product

_OF_THE_WHOLE_ORDER = ("cancel", "change_address")
_MESSAGES = {
    "closed": "The order is already cancelled or refunded.",
    "not_shipped": "The order has not shipped yet. Cancel or change it instead.",
    "already_requested": "A request that covers this is already open.",
    "already_returned": "Those items have already been returned, exchanged or refunded.",
    "invalid_items": "Name items of this order, each once, and no more than were bought.",
    "invalid_variant": "Give each item a new_sku that is another variant of the same product.",
    "out_of_stock": "That variant is out of stock.",
    "nothing_to_change": "Give a recipient, phone or address that differs from the order's.",
}


def check_order(order: Order, kind: Kind) -> None:
    """Raise if no change of this kind can be made to the order, whatever its details."""
    if order.status in CLOSED:
        raise _obstacle("closed")
    if kind != "problem" and _has_open(order, "cancel"):
        raise _obstacle("already_requested")
    waiting = {request.kind for request in order.requests if request.status == "pending"}
    if kind == "change_address" and kind in waiting:
        raise _obstacle("already_requested")
    if kind not in BEFORE_SHIPPING and order.status not in SHIPPED:
        raise _obstacle("not_shipped")
    if kind in _OF_THE_WHOLE_ORDER:
        return
    if order.items and not available(order, kind):
        raise _used_up(kind)


def check_change(order: Order, change: Change, products: Mapping[str, Product]) -> None:
    """Raise if this change cannot be made. `products` holds the old and new variants of a swap."""
    check_order(order, change.kind)
    if change.kind == "change_address" and not alters_ship_to(order, change):
        raise _obstacle("nothing_to_change")
    if change.kind in _OF_THE_WHOLE_ORDER:
        if change.items:
            raise Refused("invalid_items", "This change applies to the whole order: leave out the items.")
    elif change.items:
        _check_lines(order, change, products)
        _check_stock(change, products)
    elif _has_open(order, change.kind):
        raise _obstacle("already_requested")
    elif change.kind != "problem":
        raise _obstacle("invalid_items")


def alters_ship_to(order: Order, change: Change) -> bool:
    return any(value and value != getattr(order.ship_to, part) for part, value in change.new_address or ())


def _check_lines(order: Order, change: Change, products: Mapping[str, Product]) -> None:
    skus = {line.sku for line in change.items}
    if len(skus) < len(change.items):
        raise _obstacle("invalid_items")
    bought = items_by_sku(order)
    left = available(order, change.kind)
    for line in change.items:
        if line.sku not in bought or line.quantity > bought[line.sku].quantity:
            raise _obstacle("invalid_items")
        if line.quantity > left.get(line.sku, 0):
            raise _used_up(change.kind)
        if not _has_fitting_variant(line, change.kind, products):
            raise _obstacle("invalid_variant")


def _has_fitting_variant(line: Line, kind: Kind, products: Mapping[str, Product]) -> bool:
    if kind not in SWAPS:
        return not line.new_sku
    old = products.get(line.sku)
    new = products.get(line.new_sku or "")
    if old is None or new is None:
        return False
    if old.sku == new.sku:
        return kind == "exchange"  # a like-for-like replacement
    return bool(old.product) and old.product == new.product


def _check_stock(change: Change, products: Mapping[str, Product]) -> None:
    for sku, wanted in stock_needed(change).items():
        stock = products[sku].stock
        if stock is not None and stock < wanted:
            raise _obstacle("out_of_stock")


def _has_open(order: Order, kind: Kind) -> bool:
    return any(request.kind == kind and request.is_open for request in order.requests)


def _used_up(kind: Kind) -> Refused:
    return _obstacle("already_returned" if kind in SENT_BACK else "already_requested")


def _obstacle(code: str) -> Refused:
    return Refused(code, _MESSAGES[code])
