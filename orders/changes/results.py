"""The order and the stock after a change. `orders.actions` stores the result, and the playground only shows it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from orders import money
from orders.changes.items import items_by_sku
from orders.changes.refund_amount import paid_for_one, swap_difference
from orders.changes.stock import StockMoves, moves_when_made
from orders.types import Item, Line, Order, Product, Request, Terms


@dataclass(frozen=True)
class Result:
    order: Order  # its `requests` are as before
    request: Request
    stock_moves: StockMoves


def confirmed(order: Order, request: Request, products: Mapping[str, Product], now: datetime) -> Result:
    """What a shopper's yes does. Nothing changes yet if it waits for staff, or is for the shop's system to make."""
    request = request.model_copy(update={"refunds_before": order.refunds})
    if request.status == "pending" or request.is_being_sent:
        return Result(order, request, stock_moves={})
    return carried_out(order, request, products, now)


def carried_out(order: Order, request: Request, products: Mapping[str, Product], now: datetime) -> Result:
    after = changed_order(order, request, products)
    after.as_of = now
    return Result(after, request, moves_when_made(request))


def changed_order(order: Order, terms: Terms, products: Mapping[str, Product]) -> Order:
    """Returns, exchanges and problems leave the order as it is."""
    after = order.model_copy(deep=True)
    if terms.kind == "cancel":
        after.status = "cancelled"
    elif terms.kind == "change_address" and terms.new_address:
        parts = {part: value for part, value in terms.new_address.model_dump().items() if value}
        after.ship_to = after.ship_to.model_copy(update=parts)
    elif terms.kind == "change_order":
        new_items = [_new_item(after, line, products) for line in terms.items]
        after.items = _kept_items(after, terms) + new_items
        if after.total is not None:
            after.total += terms.extra
    return after


def _new_item(order: Order, line: Line, products: Mapping[str, Product]) -> Item:
    item = items_by_sku(order)[line.sku]
    variant = products[line.new_sku or ""]
    each = paid_for_one(item, money.paid_per_sku(order))
    back = swap_difference(order, item, each, products[line.sku], variant)
    cost = None
    if each is not None and back is not None:
        cost = money.kept_on_a_line((each - back) * line.quantity, order.currency)
    return item.model_copy(
        update={
            "sku": variant.sku,
            "name": variant.name,
            "options": variant.options,
            "quantity": line.quantity,
            "price": item.price if back == 0 else variant.price,
            "paid": cost,
        }
    )


def _kept_items(order: Order, terms: Terms) -> list[Item]:
    paid = money.paid_per_sku(order)
    swapped = {line.sku: line.quantity for line in terms.items}
    kept = []
    for sku, item in items_by_sku(order).items():
        left = item.quantity - swapped.get(sku, 0)
        if not left:
            continue
        cost = item.paid
        if paid is not None:
            cost = money.kept_on_a_line(paid[sku] * left / item.quantity, order.currency)
        kept.append(item.model_copy(update={"quantity": left, "paid": cost}))
    return kept
